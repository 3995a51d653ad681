import {
  BufferAttribute,
  BufferGeometry,
  ClampToEdgeWrapping,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  MirroredRepeatWrapping,
  NearestFilter,
  RepeatWrapping,
  type Sphere,
  type Texture,
  Vector3,
  type Wrapping,
} from 'three';
import { spotOf } from '../../../dance/choreography/crew.js';
import { JOINT } from '../../../dance/skeleton.js';
import {
  type CharacterMaterial,
  type CharacterModel,
  type CharacterTexture,
  ROW,
} from '../../../show/models/character-model.js';
import { LAYER, type SceneContext } from '../../part.js';
import { bitmapTexture } from '../../texture.js';
import { ballsRound } from '../bone-balls.js';
import { castMesh, type Performer, type Wardrobe } from '../performer.js';
import { REFLECTION_DEPTH_METRES, REFLECTION_FRAGMENT, REFLECTION_GLSL, reflectionRecipe } from '../reflection.js';
import { createSkinning } from '../skinning.js';
import { createRetarget } from './retarget.js';

/** How far the lead's surface may stray on the screen, the others', and a reflection's. */
const TOLERANCE_PIXELS = { lead: 1.3, backing: 2, reflection: 9 };
/** The crew stands a little out of the light, so that the lead stands out among copies of itself. */
const BACKING_BRIGHTNESS = 0.84;
const WRAPPINGS: Record<number, Wrapping> = { 33071: ClampToEdgeWrapping, 33648: MirroredRepeatWrapping };

const SKIN_GLSL = /* glsl */ `
  attribute vec4 bones, weights;
  void place(out vec3 point, out vec3 facing) {
    ivec4 at = ivec4(bones) * 2;
    mat4 reals = mat4(uBones[at.x], uBones[at.y], uBones[at.z], uBones[at.w]);
    mat4 duals = mat4(uBones[at.x + 1], uBones[at.y + 1], uBones[at.z + 1], uBones[at.w + 1]);
    moveByBones(reals * weights, duals * weights, point, facing);
  }`;

const VARYINGS = 'varying vec4 vGain; varying vec3 vLift; varying vec2 vUv;';

const VERTEX = /* glsl */ `
  attribute vec4 paint;
  uniform float uBrightness;
  ${VARYINGS}
  void main() {
    vec3 point, facing, viewNormal;
    place(point, facing);
    project(point, facing, viewNormal);
    // The back of a sheet is lit like its front.
    viewNormal.z = abs(viewNormal.z);
    // Shading scales a colour and adds to it, so two samples here light the texture at every pixel.
    vLift = stageShade(vec3(0.0), viewNormal);
    vGain = vec4(stageShade(paint.rgb * uBrightness, viewNormal) - vLift, paint.a);
    vUv = uv;
  }`;

const REFLECTION_VERTEX = /* glsl */ `
  attribute vec4 tint;
  ${REFLECTION_GLSL}
  void main() {
    vec3 point, facing;
    place(point, facing);
    mirror(point, facing, tint.rgb);
    vMirrored.a *= tint.a;
  }`;

function fragmentOf({ texture, cutoff, blended }: CharacterMaterial): string {
  const holes = `if (color.a < ${cutoff.toFixed(3)}) discard; color.rgb *= vGain.a / color.a;`;
  return /* glsl */ `
    uniform sampler2D uPicture;
    ${VARYINGS}
    void main() {
      vec4 color = vGain ${texture ? '* texture2D(uPicture, vUv)' : ''};
      ${cutoff > 0 ? holes : ''}
      gl_FragColor = vec4(color.rgb + vLift, 1.0) ${blended ? '* color.a' : ''};
    }`;
}

function textureOf({ bitmap, wrap, pixelated }: CharacterTexture): Texture {
  const texture = bitmapTexture(bitmap, 'mipmapped');
  [texture.wrapS, texture.wrapT] = wrap.map((mode) => WRAPPINGS[mode] ?? RepeatWrapping);
  if (pixelated) texture.magFilter = NearestFilter;
  return texture;
}

/** The triangles that can come low enough to be mirrored. */
function lowTriangles({ vertices }: CharacterModel, lists: readonly Uint32Array[]): Uint32Array {
  const highest = REFLECTION_DEPTH_METRES + 0.12;
  const isLow = (vertex: number): boolean => vertices[vertex * ROW.size + 1] < highest;
  const kept = lists.map((list) => list.filter((_, at) => list.subarray(at - (at % 3), at - (at % 3) + 3).some(isLow)));
  return Uint32Array.from(kept.flatMap((list) => [...list]));
}

function ballsOf({ bones, vertices }: CharacterModel): Sphere[] {
  const vertex = new Vector3();
  return ballsRound(bones, (visit) => {
    for (let row = 0; row < vertices.length; row += ROW.size) {
      vertex.fromArray(vertices, row + ROW.position);
      for (let slot = 0; slot < 4; slot++) {
        if (vertices[row + ROW.weights + slot] > 0) visit(vertices[row + ROW.bones + slot], vertex);
      }
    }
  });
}

/** Gives a function that makes a dancer of a user's character. Its dancers share textures and vertices. */
export function characterMaker(
  context: SceneContext,
  wardrobe: Wardrobe,
  model: CharacterModel,
  id: number,
): (dancer: number) => Performer {
  const { bones, sole, materials, levels } = model;
  const pictures = materials.map(({ texture }) => texture && textureOf(texture));
  const rows = new InterleavedBuffer(model.vertices, ROW.size);
  const fields = {
    position: [3, ROW.position],
    normal: [3, ROW.normal],
    uv: [2, ROW.uv],
    paint: [4, ROW.color],
    bones: [4, ROW.bones],
    weights: [4, ROW.weights],
  };
  const balls = ballsOf(model);
  const tint = new BufferAttribute(model.tints, 4, true);
  const geometryOf = (indices: Uint32Array): BufferGeometry => {
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1)).setAttribute('tint', tint);
    for (const [name, [size, offset]] of Object.entries(fields))
      geometry.setAttribute(name, new InterleavedBufferAttribute(rows, size, offset));
    return geometry;
  };
  const levelWithin = (metres: number): number =>
    Math.max(
      0,
      levels.findLastIndex(({ errorMetres }) => errorMetres <= metres),
    );

  return (dancer) => {
    const skinning = createSkinning(context, bones);
    const [x, z] = spotOf(dancer, context.show.preset.dance.crew.formation);
    const retarget = createRetarget(model, new Vector3(x, 0, z), skinning.placed);
    const { glsl, uniforms } = skinning.shaderFor(bones.length);
    const prelude = glsl + SKIN_GLSL;
    const mirroring = reflectionRecipe(context);
    const solids = materials.map((material, at) =>
      castMesh(context, LAYER.solid + Number(material.blended), {
        vertex: prelude + VERTEX,
        fragment: fragmentOf(material),
        uniforms: {
          ...uniforms,
          uPicture: { value: pictures[at] },
          uBrightness: { value: dancer ? BACKING_BRIGHTNESS : 1 },
        },
        blend: material.blended ? 'over' : 'none',
      }),
    );
    const reflection = castMesh(context, LAYER.reflection, {
      ...mirroring,
      vertex: prelude + REFLECTION_VERTEX,
      fragment: REFLECTION_FRAGMENT,
      uniforms: { ...uniforms, ...mirroring.uniforms },
    });
    return {
      solids,
      reflection,
      footprint: {
        length: sole.heel + sole.tip,
        ahead: (sole.tip - sole.heel) / 2,
        ankleHeight: bones[JOINT.leftFoot].position[1],
      },
      balls,
      placed: skinning.placed,
      place: retarget,
      dress(moment, pixelsPerMetre) {
        skinning.update(moment);
        const level = levelWithin(TOLERANCE_PIXELS[dancer ? 'backing' : 'lead'] / pixelsPerMetre);
        solids.forEach((solid, at) => {
          solid.geometry = wardrobe.geometry(`${id} ${level} ${at}`, () => geometryOf(levels[level].indices[at]));
        });
        const coarse = levelWithin(TOLERANCE_PIXELS.reflection / pixelsPerMetre);
        reflection.geometry = wardrobe.geometry(`${id} ${coarse} low`, () =>
          geometryOf(lowTriangles(model, levels[coarse].indices)),
        );
      },
    };
  };
}
