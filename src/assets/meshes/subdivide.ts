import { createWelder, type Soup, vertexOf } from './soup.js';

const squared = (a: Float32Array, b: Float32Array): number =>
  (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2;

/** Gives up, with nothing, beyond `most` triangles. */
function splitAll(soup: Soup, longestEdge: number, most: number): Soup | undefined {
  const welder = createWelder();
  let count = 0;
  const split = (a: Float32Array, b: Float32Array, c: Float32Array): void => {
    const [ab, bc, ca] = [squared(a, b), squared(b, c), squared(c, a)];
    if (count > most) return;
    if (Math.max(ab, bc, ca) <= longestEdge ** 2) {
      for (const vertex of [a, b, c]) welder.add(vertex);
      count++;
    } else if (ab < bc || ab < ca) split(b, c, a);
    else {
      const middle = a.map((value, field) => (value + b[field]) / 2);
      split(a, middle, c);
      split(middle, b, c);
    }
  };
  const corner = (at: number): Float32Array => vertexOf(soup, soup.indices[at]);
  for (let at = 0; at < soup.indices.length; at += 3) split(corner(at), corner(at + 1), corner(at + 2));
  return count > most ? undefined : welder.finish();
}

/**
 * Halves edges until they are short enough to bend, or as short as `extraTriangles` more allows. Whether an edge is
 * halved depends on its two ends alone, so neighbours agree and no crack opens, even along a hard edge or a seam.
 */
export function subdivide(soup: Soup, longestEdge: number, extraTriangles: number): Soup {
  return (
    splitAll(soup, longestEdge, soup.indices.length / 3 + extraTriangles) ??
    subdivide(soup, longestEdge * 1.25, extraTriangles)
  );
}
