import { BackSide, BufferAttribute, BufferGeometry, Vector3, Vector4 } from 'three';
import { clamp } from '../../../maths/scalar.js';
import type { HeadDesign } from '../../../show/settings/cast.js';
import { paintColor } from '../../lighting.js';
import { LAYER, type SceneContext } from '../../part.js';
import { castMesh, type Performer, type Wardrobe } from '../performer.js';
import { REFLECTION_FRAGMENT, REFLECTION_GLSL } from '../reflection.js';
import { createSkinning } from '../skinning.js';
import { FIGURE_BONES, HELMET_CENTRE, placeFigure } from './bones.js';
import { createFace, FACE_FRAGMENT } from './face.js';
import { type FigurePart, figureMesh } from './figure-mesh.js';
import { FINISHES, outfitOf, SWATCHES } from './outfit.js';

/** How far the lead's outline may stray, and the others'. A change of detail moves it by less than this, which a dancing figure hides. */
const TOLERANCE_PIXELS = [0.7, 1.1];
const [FINEST_METRES, COARSEST_METRES] = [2 ** -11, 2 ** -6];

const SKIN_GLSL = /* glsl */ `
  attribute vec4 skin;
  attribute float shade;
  uniform vec4 uSwatches[${SWATCHES.length}];
  void place(out vec3 point, out vec3 facing) {
    int first = int(skin.x) * 2, second = int(skin.y) * 2;
    vec4 real = mix(uBones[first], uBones[second], skin.z), dual = mix(uBones[first + 1], uBones[second + 1], skin.z);
    moveByBones(real, dual, point, facing);
  }
  vec4 swatch() { return uSwatches[int(skin.w)] * vec4(vec3(shade), 1.0); }`;

const bodyVertex = (varying: string, assignment: string): string => /* glsl */ `
  varying vec3 vNormal;
  varying ${varying};
  void main() {
    vec3 point, facing;
    place(point, facing);
    project(point, facing, vNormal);
    ${assignment};
  }`;

const BODY_FRAGMENT = /* glsl */ `
  varying vec3 vNormal;
  varying vec4 vColor;
  void main() {
    vec2 fromGlint = vNormal.xy - vec2(-0.4, 0.52);
    float glint = clamp(vColor.a * (2.6 * vColor.a - dot(fromGlint, fromGlint) * 60.0), 0.0, 0.4);
    gl_FragColor = vec4(vColor.a < 0.0 ? vColor.rgb : stageShade(vColor.rgb, vNormal) + glint, 1.0);
  }`;

const REFLECTION_VERTEX = /* glsl */ `
  ${REFLECTION_GLSL}
  void main() {
    vec3 point, facing;
    place(point, facing);
    mirror(point, facing, swatch().rgb);
  }`;

function geometryOf(part: FigurePart, head: HeadDesign, toleranceMetres: number): BufferGeometry {
  const { positions, normals, skins, shades, indices } = figureMesh(part, head, toleranceMetres);
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('normal', new BufferAttribute(normals, 3))
    .setAttribute('skin', new BufferAttribute(skins, 4))
    .setAttribute('shade', new BufferAttribute(shades, 1))
    .setIndex(new BufferAttribute(indices, 1));
}

/** The built-in dancer. */
export function createFigure(context: SceneContext, wardrobe: Wardrobe, dancer: number): Performer {
  const outfit = outfitOf(context.show.preset.cast, dancer);
  const skinning = createSkinning(context, FIGURE_BONES);
  const face = createFace(outfit.face, dancer);
  const swatches = SWATCHES.map(() => new Vector4());
  const [color, glow, visor] = [new Vector3(), new Vector3(), new Vector3()];
  const uniforms = { ...skinning.uniforms, uSwatches: { value: swatches } };
  const prelude = skinning.glsl + SKIN_GLSL;
  const faceCentre = `vec2(0.0, ${HELMET_CENTRE.y.toFixed(4)})`;
  const meshes = {
    body: castMesh(context, LAYER.solid, {
      vertex: prelude + bodyVertex('vec4 vColor', 'vColor = swatch()'),
      fragment: BODY_FRAGMENT,
      uniforms,
    }),
    visor: castMesh(context, LAYER.solid, {
      vertex: prelude + bodyVertex('vec2 vFace', `vFace = position.xy - ${faceCentre}`),
      fragment: FACE_FRAGMENT,
      uniforms: { ...uniforms, ...face.uniforms, uGlow: { value: glow }, uVisor: { value: visor } },
    }),
    legs: castMesh(context, LAYER.reflection, {
      vertex: prelude + REFLECTION_VERTEX,
      fragment: REFLECTION_FRAGMENT,
      uniforms: { ...uniforms, uGloss: { value: context.floorGloss ?? 0 } },
      blend: 'over',
      side: BackSide,
    }),
  };
  const wear = (part: FigurePart, pixelsPerMetre: number): void => {
    const level = Math.round(2 * Math.log2(TOLERANCE_PIXELS[Math.min(dancer, 1)] / pixelsPerMetre));
    const tolerance = clamp(2 ** (level / 2), FINEST_METRES, COARSEST_METRES);
    const key = `${part} ${part === 'body' && outfit.head} ${tolerance}`;
    meshes[part].geometry = wardrobe.geometry(key, () => geometryOf(part, outfit.head, tolerance));
  };
  return {
    solids: [meshes.body, meshes.visor],
    reflection: meshes.legs,
    footprint: { length: 0.34, ahead: 0.075, ankleHeight: 0.1 },
    place(pose) {
      placeFigure(pose, skinning.placed);
      return skinning.placed;
    },
    dress(moment, pixelsPerMetre) {
      skinning.update(moment);
      SWATCHES.forEach((swatch, index) => {
        paintColor(outfit[swatch], moment, color);
        if (swatch === 'lights') glow.copy(color);
        if (swatch === 'visor') visor.copy(color);
        if (swatch === 'lights') color.multiplyScalar(0.8 + 0.35 * moment.music.pulse);
        swatches[index].set(color.x, color.y, color.z, FINISHES[swatch]);
      });
      face.update(moment.music, moment.seconds, pixelsPerMetre);
      wear('body', pixelsPerMetre);
      wear('visor', pixelsPerMetre);
      wear('legs', pixelsPerMetre / 5);
    },
  };
}
