import { REFLECTION_FRAGMENT, REFLECTION_GLSL } from '../reflection.js';
import { HELMET_CENTRE } from './bones.js';
import { FACE_FRAGMENT } from './face.js';
import { SWATCHES } from './outfit.js';

/** Follows the skinning's GLSL. `ending` has `point` and `facing` in the world. */
const vertex = (declarations: string, ending: string): string => /* glsl */ `
  attribute vec4 skin;
  attribute float shade;
  uniform vec4 uSwatches[${SWATCHES.length}];
  ${declarations}
  void main() {
    int first = int(skin.x) * 2, second = int(skin.y) * 2;
    vec4 real = mix(uBones[first], uBones[second], skin.z), dual = mix(uBones[first + 1], uBones[second + 1], skin.z);
    vec4 color = uSwatches[int(skin.w)] * vec4(vec3(shade), 1.0);
    vec3 point, facing, viewNormal;
    moveByBones(real, dual, point, facing);
    ${ending}
  }`;

/** A software GL shades whole blocks of pixels for each small triangle, so light is worked out at the vertices. */
const LIGHT = /* glsl */ `
  project(point, facing, viewNormal);
  vLit = color.a < 0.0 ? color.rgb : stageShade(color.rgb, viewNormal);`;

export const FIGURE_SHADERS = {
  /** Only the glint on glossy swatches needs each pixel. Elsewhere it is moved out of reach. */
  lead: {
    vertex: vertex(
      'varying vec3 vLit; varying vec2 vFromGlint;',
      `${LIGHT} vFromGlint = color.a > 0.0 ? (viewNormal.xy - vec2(-0.4, 0.52)) * 8.0 : vec2(9.0);`,
    ),
    fragment: /* glsl */ `
      varying vec3 vLit;
      varying vec2 vFromGlint;
      void main() { gl_FragColor = vec4(vLit + clamp(2.0 - dot(vFromGlint, vFromGlint), 0.0, 0.3), 1.0); }`,
  },
  backing: {
    vertex: vertex('varying vec3 vLit;', LIGHT),
    fragment: 'varying vec3 vLit; void main() { gl_FragColor = vec4(vLit, 1.0); }',
  },
  visor: {
    vertex: vertex(
      'varying vec3 vFace; uniform vec4 uGlance;',
      `project(point, facing, viewNormal);
      vFace.xy = position.xy - uGlance.xy - vec2(0.0, ${HELMET_CENTRE.y.toFixed(4)});
      vFace.z = (viewNormal.y - 0.3 * viewNormal.x - 0.3) * 2.5;`,
    ),
    fragment: FACE_FRAGMENT,
  },
  legs: { vertex: vertex(REFLECTION_GLSL, 'mirror(point, facing, color.rgb);'), fragment: REFLECTION_FRAGMENT },
};
