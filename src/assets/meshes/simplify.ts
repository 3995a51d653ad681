import { MeshoptSimplifier } from 'meshoptimizer';
import { COLOR, type Soup, STRIDE } from './soup.js';

/** For red, green, blue, mirror, u, v and the texture's number. */
const WEIGHTS = [0.5, 0.5, 0.5, 0.2, 1, 1, 10];
/** Giving up seams or shape is not worth it for a mesh that is this near its target. */
const NEAR_ENOUGH = 1.3;

/** About `triangles` triangles. Seams of colour and texture are kept as long as that can be done. */
export function simplify({ vertices, indices }: Soup, triangles: number): Soup {
  const target = triangles * 3;
  const attributes = new Float32Array(vertices.length);
  attributes.set(vertices.subarray(COLOR));
  const attempts: ((from: Uint32Array) => [indices: Uint32Array, error: number])[] = [
    (from) => MeshoptSimplifier.simplify(from, vertices, STRIDE, target, 0.01),
    (from) =>
      MeshoptSimplifier.simplifyWithAttributes(
        from,
        vertices,
        STRIDE,
        attributes,
        STRIDE,
        WEIGHTS,
        null,
        target,
        0.03,
        ['Permissive'],
      ),
    (from) => MeshoptSimplifier.simplifySloppy(from, vertices, STRIDE, null, target, 1),
  ];
  const kept = attempts.reduce(
    (from, attempt) => (from.length > target * NEAR_ENOUGH ? attempt(from)[0] : from),
    indices,
  );
  return { vertices, indices: kept };
}
