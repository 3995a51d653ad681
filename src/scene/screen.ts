import { BufferAttribute, BufferGeometry, Mesh } from 'three';
import type { MaterialRecipe } from './material.js';
import type { SceneContext } from './part.js';

/** A mesh that covers the picture. Its fragment shader sees `vScreen`, from (0, 0) at the top left to (1, 1). */
export function createScreenMesh(
  { material }: SceneContext,
  renderOrder: number,
  recipe: Pick<MaterialRecipe, 'fragment' | 'uniforms' | 'blend'>,
): Mesh {
  const corners = new BufferAttribute(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]), 3);
  const vertex = /* glsl */ `
    varying vec2 vScreen;
    void main() {
      vScreen = 0.5 + vec2(0.5, -0.5) * position.xy;
      gl_Position = vec4(position, 1.0);
    }`;
  const mesh = new Mesh(
    new BufferGeometry().setAttribute('position', corners),
    material({ ...recipe, vertex, fragment: `varying vec2 vScreen;\n${recipe.fragment}`, depth: 'none' }),
  );
  mesh.renderOrder = renderOrder;
  return mesh;
}
