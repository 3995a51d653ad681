import { Vector3 } from 'three';
import { clamp } from '../../../maths/scalar.js';
import { divide } from './divide.js';
import { SWATCHES, type Swatch } from './outfit.js';

/** Two bones, and the second one's share. */
export type Skin = readonly [first: number, second: number, share: number];

/** A smooth sheet. Its outside is where u, which makes one turn, runs to the right and v runs up. */
export interface Surface {
  /** Ascending values, ends included, at which the mesh must have an edge: colour borders and joints. */
  us: readonly number[];
  vs: readonly number[];
  pointAt(u: number, v: number, result: Vector3): Vector3;
  /** Asked once for each cell, so borders are as crisp as the cell's edges. */
  swatchAt(u: number, v: number): Swatch;
  skinAt(point: Vector3): Skin;
  /** Darkens creases: 1 is in the open. */
  shadeAt?(v: number): number;
  /** Built on the left, and flipped to the right. */
  mirrored?: boolean;
  /** Multiplies the tolerance: the eye forgives facets on cloth, and none on a helmet. */
  slack?: number;
  /** A neighbour whose columns this one takes, so that their common edge has no cracks. */
  columnsFrom?: Surface;
}

/** Part of the built-in dancer in the bind pose, as flat arrays. */
export interface FigureMesh {
  positions: Float32Array;
  normals: Float32Array;
  /** Two indices into FIGURE_BONES, the second one's weight, and an index into SWATCHES. */
  skins: Float32Array;
  /** One to a vertex: what its swatch's colour is multiplied by. */
  shades: Float32Array;
  indices: Uint16Array;
}

type Lists = Record<keyof FigureMesh, number[]>;

/** Columns make the outline of a limb or a ring of colour; rows matter less. */
const ROW_SLACK = 1.15;
const NUDGE = 1e-4;
const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];

function addVertex(
  { positions, normals, skins, shades }: Lists,
  surface: Surface,
  u: number,
  v: number,
  swatch: number,
): number {
  const { pointAt, vs, mirrored } = surface;
  const sign = mirrored ? -1 : 1;
  const [first, second, share] = surface.skinAt(pointAt(u, v, a));
  skins.push(first, second, share, swatch);
  positions.push(a.x * sign, a.y, a.z);
  // A pole has no direction of its own, so normals are taken just inside the ends.
  const inner = clamp(v, vs[0] + NUDGE, vs[vs.length - 1] - 2 * NUDGE);
  if (inner !== v) pointAt(u, inner, a);
  pointAt(u + NUDGE, inner, b)
    .sub(a)
    .cross(pointAt(u, inner + NUDGE, c).sub(a))
    .normalize();
  normals.push(b.x * sign, b.y, b.z);
  return shades.push(surface.shadeAt?.(v) ?? 1) - 1;
}

function addSurface(lists: Lists, surface: Surface, tolerance: number): void {
  const { columnsFrom: guide = surface, slack = 1, mirrored } = surface;
  const us = divide(guide, 'us', tolerance * (guide.slack ?? 1));
  const vs = divide(surface, 'vs', tolerance * slack * ROW_SLACK);
  const made = new Int32Array(us.length * vs.length * SWATCHES.length).fill(-1);
  const corner = (column: number, row: number, swatch: number): number => {
    const key = (swatch * vs.length + row) * us.length + column;
    if (made[key] < 0) made[key] = addVertex(lists, surface, us[column], vs[row], swatch);
    return made[key];
  };
  const addTriangle = (p: number, q: number, r: number): void => {
    a.fromArray(lists.positions, p * 3);
    b.fromArray(lists.positions, q * 3)
      .sub(a)
      .cross(c.fromArray(lists.positions, r * 3).sub(a));
    if (b.lengthSq() > 1e-20) lists.indices.push(p, mirrored ? r : q, mirrored ? q : r);
  };
  for (let row = 1; row < vs.length; row++) {
    for (let column = 1; column < us.length; column++) {
      const swatch = SWATCHES.indexOf(surface.swatchAt((us[column - 1] + us[column]) / 2, (vs[row - 1] + vs[row]) / 2));
      const first = corner(column - 1, row - 1, swatch);
      const opposite = corner(column, row, swatch);
      addTriangle(first, corner(column, row - 1, swatch), opposite);
      addTriangle(first, opposite, corner(column - 1, row, swatch));
    }
  }
}

/** Triangles that stay within about `tolerance` metres of the surfaces. Normals are exact at any tolerance. */
export function tessellate(surfaces: readonly Surface[], tolerance: number): FigureMesh {
  const lists: Lists = { positions: [], normals: [], skins: [], shades: [], indices: [] };
  for (const surface of surfaces) addSurface(lists, surface, tolerance);
  return {
    positions: new Float32Array(lists.positions),
    normals: new Float32Array(lists.normals),
    skins: new Float32Array(lists.skins),
    shades: new Float32Array(lists.shades),
    indices: new Uint16Array(lists.indices),
  };
}
