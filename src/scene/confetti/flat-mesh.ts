import { BufferGeometry, DoubleSide, Float32BufferAttribute, type IUniform, Mesh } from 'three';
import type { SceneContext } from '../part.js';
import { FOOT_SHARE } from './source.js';

/** A band of quadrilaterals between two edges, as triangles. `corner` gives three numbers for the shader to place. */
export function strip(steps: number, corner: (along: number, edge: 0 | 1) => [number, number, number]): number[] {
  return Array.from({ length: steps }, (_, step) => {
    const [a, b, c, d] = [step, step + 1].flatMap((at) => [corner(at / steps, 0), corner(at / steps, 1)]);
    return [a, b, c, c, b, d];
  }).flat(2);
}

/**
 * Flat scenery, coloured at its vertices, which is the cheapest way to fill a picture. `glsl` defines
 * `vec2 place(out vec3 color)`, measured from the middle jet in lengths of the picture's shorter side.
 */
export function createFlatMesh(
  { material }: SceneContext,
  renderOrder: number,
  recipe: { corners: number[]; glsl: string; uniforms?: Record<string, IUniform> },
): Mesh {
  const vertex = /* glsl */ `
    varying vec3 vColor;
    vec2 direction(float halfTurns) { return vec2(cos(3.14159265 * halfTurns), sin(3.14159265 * halfTurns)); }
    ${recipe.glsl}
    void main() {
      vec2 at = place(vColor) + vec2(0.0, ${FOOT_SHARE});
      gl_Position = vec4(2.0 * at * min(uResolution.x, uResolution.y) / uResolution - vec2(0.0, 1.0), 0.0, 1.0);
    }`;
  const fragment = 'varying vec3 vColor; void main() { gl_FragColor = vec4(vColor, 1.0); }';
  const mesh = new Mesh(
    new BufferGeometry().setAttribute('position', new Float32BufferAttribute(recipe.corners, 3)),
    material({ vertex, fragment, uniforms: recipe.uniforms ?? {}, depth: 'none', side: DoubleSide }),
  );
  mesh.renderOrder = renderOrder;
  return mesh;
}
