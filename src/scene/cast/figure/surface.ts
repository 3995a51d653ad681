import { Vector3 } from 'three';
import type { Swatch } from './outfit.js';

/** Two bones, and the second one's share. */
export type Skin = readonly [first: number, second: number, share: number];

/** A smooth sheet. Its outside is where u runs to the right and v runs up. */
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

export interface SurfaceVertex {
  position: Vector3;
  normal: Vector3;
  swatch: Swatch;
  shade: number;
  skin: Skin;
}

export interface SurfaceMesh {
  vertices: SurfaceVertex[];
  indices: number[];
}

const STEPS_ALONG_SPAN = 24;
const FEWEST_COLUMNS = 4;
const PROBES_ACROSS = [0.03, 0.25, 0.38, 0.5, 0.62, 0.75, 0.97];
/** Columns make the outline of a limb or a ring of colour; rows matter less. */
const ROW_SLACK = 1.15;
const NUDGE = 1e-3;
const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];

type Curves = (along: number, across: number, result: Vector3) => Vector3;

/** Cuts each span between `breaks` where it bends, so that no chord strays much over `tolerance` from its curve. */
function divide(
  breaks: readonly number[],
  across: readonly number[],
  curves: Curves,
  tolerance: number,
  fewestPieces = 1,
): number[] {
  const probes = PROBES_ACROSS.map((share) => across[0] + share * (across[across.length - 1] - across[0]));
  const spans = breaks.slice(1).map((end, span) => {
    const step = (end - breaks[span]) / STEPS_ALONG_SPAN;
    const needs = Array.from({ length: STEPS_ALONG_SPAN }, (_, index) => {
      const at = breaks[span] + index * step;
      const sags = probes.map((probe) => {
        curves(at + step / 2, probe, c).sub(curves(at, probe, a));
        const chord = curves(at + step, probe, b).sub(a);
        return c.cross(chord).length() / (chord.length() || 1);
      });
      // A chord's sag grows with the square of its length.
      return Math.sqrt(Math.max(...sags) / tolerance) + 1e-4;
    });
    const total = needs.reduce((sum, need) => sum + need);
    const pieces = Math.max(
      Math.ceil((fewestPieces * (end - breaks[span])) / (breaks[breaks.length - 1] - breaks[0])),
      Math.round(total),
    );
    let [index, met] = [0, 0];
    const cuts = Array.from({ length: pieces - 1 }, (_, piece) => {
      const goal = (total * (piece + 1)) / pieces;
      while (met + needs[index] < goal) met += needs[index++];
      return breaks[span] + (index + (goal - met) / needs[index]) * step;
    });
    return [...cuts, end];
  });
  return [breaks[0], ...spans.flat()];
}

function vertexAt(surface: Surface, u: number, v: number, swatch: Swatch): SurfaceVertex {
  const { pointAt, vs } = surface;
  const position = pointAt(u, v, new Vector3());
  // A pole has no direction of its own, so normals are taken just inside the ends.
  const inner = Math.min(Math.max(v, vs[0] + NUDGE), vs[vs.length - 1] - NUDGE);
  const normal = pointAt(u + NUDGE, inner, new Vector3()).sub(pointAt(u - NUDGE, inner, a));
  normal.cross(pointAt(u, inner + NUDGE, b).sub(pointAt(u, inner - NUDGE, a))).normalize();
  const skin = surface.skinAt(position);
  if (surface.mirrored) [position.x, normal.x] = [-position.x, -normal.x];
  return { position, normal, swatch, shade: surface.shadeAt?.(v) ?? 1, skin };
}

/** Triangles that stay within about `tolerance` metres of the surfaces. Normals are exact at any tolerance. */
export function tessellate(surfaces: readonly Surface[], tolerance: number): SurfaceMesh {
  const mesh: SurfaceMesh = { vertices: [], indices: [] };
  for (const surface of surfaces) {
    const { columnsFrom: guide = surface, slack = 1 } = surface;
    const us = divide(guide.us, guide.vs, guide.pointAt, tolerance * (guide.slack ?? 1), FEWEST_COLUMNS);
    const vs = divide(
      surface.vs,
      surface.us,
      (v, u, result) => surface.pointAt(u, v, result),
      tolerance * slack * ROW_SLACK,
    );
    const made = new Map<string, number>();
    const corner = (column: number, row: number, swatch: Swatch): number => {
      const key = `${column} ${row} ${swatch}`;
      if (!made.has(key)) made.set(key, mesh.vertices.push(vertexAt(surface, us[column], vs[row], swatch)) - 1);
      return made.get(key) as number;
    };
    const addTriangle = (...corners: number[]): void => {
      const [p, q, r] = corners.map((index) => mesh.vertices[index].position);
      const hasArea = a.subVectors(q, p).cross(b.subVectors(r, p)).length() > 1e-10;
      if (hasArea) mesh.indices.push(...(surface.mirrored ? corners.reverse() : corners));
    };
    for (let row = 1; row < vs.length; row++) {
      for (let column = 1; column < us.length; column++) {
        const swatch = surface.swatchAt((us[column - 1] + us[column]) / 2, (vs[row - 1] + vs[row]) / 2);
        const [first, opposite] = [corner(column - 1, row - 1, swatch), corner(column, row, swatch)];
        addTriangle(first, corner(column, row - 1, swatch), opposite);
        addTriangle(first, opposite, corner(column - 1, row, swatch));
      }
    }
  }
  return mesh;
}
