import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, type ShaderMaterial } from 'three';
import type { Box } from '../../show/models/text-art.js';
import type { MaterialRecipe } from '../material.js';
import { LAYER, type SceneContext } from '../part.js';

/** The order within the overlay. */
export const DEPTH = { record: 0, type: 1 } as const;

/** A material whose vertex shader can call `place(pixel)`, with pixels counted from the top left. */
export function flatMaterial(
  { material }: SceneContext,
  recipe: Omit<MaterialRecipe, 'depth' | 'side'>,
): ShaderMaterial {
  const place =
    'void place(vec2 pixel) { gl_Position = vec4((pixel / uResolution - 0.5) * vec2(2.0, -2.0), 0.0, 1.0); }';
  return material({
    blend: 'overlay',
    ...recipe,
    vertex: `${place}\n${recipe.vertex}`,
    depth: 'none',
    side: DoubleSide,
  });
}

/** Boxes, each with its corners in the order top left, top right, bottom left, bottom right. */
export function quadGeometry(boxes: readonly Box[]): BufferGeometry {
  const corners = boxes.flatMap(({ x, y, width, height }) =>
    [0, 1, 2, 3].flatMap((corner) => [x + (corner & 1) * width, y + (corner >> 1) * height, 0]),
  );
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array(corners), 3))
    .setIndex(boxes.flatMap((_, box) => [0, 2, 1, 1, 2, 3].map((corner) => box * 4 + corner)));
}

export function overlayMesh(boxes: readonly Box[], material: ShaderMaterial, depth: number): Mesh {
  const mesh = new Mesh(quadGeometry(boxes), material);
  mesh.renderOrder = LAYER.overlay + depth;
  return mesh;
}
