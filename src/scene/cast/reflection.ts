import { BackSide } from 'three';
import type { MaterialRecipe } from '../material.js';
import type { SceneContext } from '../part.js';

/** A reflection has faded away at this depth under the floor, so only what is lower on the body is mirrored. */
export const REFLECTION_DEPTH_METRES = 0.56;

/** Vertex GLSL, after the skinning's. A reflection is too faint to need light worked out for each pixel. */
export const REFLECTION_GLSL = /* glsl */ `
  uniform float uGloss;
  varying vec4 vMirrored;
  void mirror(vec3 point, vec3 facing, vec3 albedo) {
    vec3 viewNormal;
    project(point * vec3(1.0, -1.0, 1.0), facing, viewNormal);
    float nearness = 1.0 - point.y / ${REFLECTION_DEPTH_METRES};
    vMirrored = vec4(stageShade(albedo, normalize(viewNormal)), nearness * sqrt(uGloss));
  }`;

export const REFLECTION_FRAGMENT = /* glsl */ `
  varying vec4 vMirrored;
  void main() {
    float strength = max(vMirrored.a, 0.0);
    gl_FragColor = vec4(vMirrored.rgb, 1.0) * strength * strength;
  }`;

/** The rest of a reflection's material. Mirroring turns triangles inside out. */
export function reflectionRecipe({
  floorGloss = 0,
}: SceneContext): Pick<MaterialRecipe, 'uniforms' | 'blend' | 'side'> {
  return { uniforms: { uGloss: { value: floorGloss } }, blend: 'over', side: BackSide };
}
