import { BackSide, BufferAttribute, BufferGeometry, Vector3, Vector4 } from 'three';
import { clamp } from '../../../maths/scalar.js';
import { paintColor } from '../../lighting.js';
import { LAYER, type SceneContext } from '../../part.js';
import { castMesh, type Performer, type Wardrobe } from '../performer.js';
import { REFLECTION_FRAGMENT, REFLECTION_GLSL } from '../reflection.js';
import { createSkinning } from '../skinning.js';
import { FIGURE_BONES, HELMET_CENTRE, placeFigure } from './bones.js';
import { createFace, FACE_FRAGMENT } from './face.js';
import { type FigureMesh, type FigurePart, figureMesh } from './figure-mesh.js';
import { FINISHES, outfitOf, SWATCHES } from './outfit.js';

/** How far the lead's outline may stray, and the others'. A change of detail moves it by less than this, which a dancing figure hides. */
const TOLERANCE_PIXELS = { lead: 0.7, backing: 1.1 };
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

const bodyVertex = (varyings: string, ending: string): string => /* glsl */ `
  ${varyings}
  void main() {
    vec3 point, facing, viewNormal;
    place(point, facing);
    project(point, facing, viewNormal);
    ${ending}
  }`;

/** `sharpness` narrows the glint on glossy swatches. */
const SHINE_GLSL = /* glsl */ `
  vec3 shine(vec4 color, vec3 normal, float sharpness) {
    vec2 fromGlint = normal.xy - vec2(-0.4, 0.52);
    float glint = clamp(color.a * (2.6 * color.a - dot(fromGlint, fromGlint) * 60.0) * sharpness, 0.0, 0.4);
    return color.a < 0.0 ? color.rgb : stageShade(color.rgb, normal) + glint;
  }`;

const LIT_VARYINGS = 'varying vec3 vNormal; varying vec4 vColor;';
/** The lead is lit at every pixel. The crew is lit at its vertices, which costs less. */
const BODY_SHADERS = {
  lead: {
    vertex: bodyVertex(LIT_VARYINGS, 'vNormal = viewNormal; vColor = swatch();'),
    fragment: `${LIT_VARYINGS} ${SHINE_GLSL} void main() { gl_FragColor = vec4(shine(vColor, vNormal, 1.0), 1.0); }`,
  },
  backing: {
    vertex: bodyVertex(`varying vec3 vLit; ${SHINE_GLSL}`, 'vLit = shine(swatch(), viewNormal, 0.06);'),
    fragment: 'varying vec3 vLit; void main() { gl_FragColor = vec4(vLit, 1.0); }',
  },
};

const VISOR_VERTEX = bodyVertex(
  'varying vec3 vFace;',
  `vFace = vec3(position.x, position.y - ${HELMET_CENTRE.y.toFixed(4)}, viewNormal.y - 0.3 * viewNormal.x);`,
);

const REFLECTION_VERTEX = /* glsl */ `
  ${REFLECTION_GLSL}
  void main() {
    vec3 point, facing;
    place(point, facing);
    mirror(point, facing, swatch().rgb);
  }`;

function geometryOf({ positions, normals, skins, shades, indices }: FigureMesh): BufferGeometry {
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
  const rank = dancer === 0 ? 'lead' : 'backing';
  const meshes = {
    body: castMesh(context, LAYER.solid, {
      vertex: prelude + BODY_SHADERS[rank].vertex,
      fragment: BODY_SHADERS[rank].fragment,
      uniforms,
    }),
    visor: castMesh(context, LAYER.solid, {
      vertex: prelude + VISOR_VERTEX,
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
    const level = Math.round(2 * Math.log2(TOLERANCE_PIXELS[rank] / pixelsPerMetre));
    const tolerance = clamp(2 ** (level / 2), FINEST_METRES, COARSEST_METRES);
    // Details never come or go with size, which would show.
    const plain = rank === 'backing' || part === 'legs';
    const key = `${part} ${outfit.head} ${tolerance} ${plain}`;
    meshes[part].geometry = wardrobe.geometry(key, () => geometryOf(figureMesh(part, outfit.head, tolerance, plain)));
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
