import { hash } from '../../../maths/random.js';
import { darker, type Paint } from './paints.js';
import { type Piece, type Pieces, put, times } from './pieces.js';
import { ring, sheet, tiling } from './shapes.js';

const CELL_METRES = 1 / 3;
const PLANK_METRES = 0.24;
/** Walls reach this far past their corners, so that no crack opens between them. */
const OVERLAP_METRES = 0.02;

export interface WallStyle {
  upper: Paint;
  /** Boards, up to a rail one metre above the floor. */
  lower: Paint;
  trim: Paint;
}

/** A wall that stands on y = 0. Cells that lie wholly in `hidden`, (left, bottom, right, top), are left out. */
export function wall({ upper, lower, trim }: WallStyle, width: number, height: number, hidden = [0, 0, 0, 0]): Pieces {
  const boards = [lower, darker(lower, 0.92)];
  const [columns, rows] = [Math.round(width / CELL_METRES), Math.round(height / CELL_METRES)];
  const margin = CELL_METRES * 0.6;
  const cells = tiling([width + OVERLAP_METRES, height + OVERLAP_METRES], [columns, rows], ({ column, x, y }) => {
    const up = y + height / 2;
    if (Math.min(x - hidden[0], up - hidden[1], hidden[2] - x, hidden[3] - up) > margin) return undefined;
    return up < 1 ? boards[column % 2] : upper;
  });
  const strip = (at: number, thickness: number): Piece[] => put(sheet(trim, width, thickness, columns), [0, at, 0]);
  return [put(cells, [0, height / 2, 0]), strip(0.06, 0.14), strip(1, 0.07), strip(height - 0.04, 0.1)];
}

/** Floorboards round a rug of rings at the origin. `rings` are their paints and outer radii, from the middle out. */
export function floor(wood: Paint, width: number, depth: number, centreZ: number, rings: [Paint, number][]): Pieces {
  const shades = [1, 0.95, 0.9, 0.85].map((scale) => darker(wood, scale));
  const rugRadius = rings[rings.length - 1][1];
  const counts = [Math.round(width / 0.45), Math.round(depth / PLANK_METRES)] as const;
  const planks = tiling([width, depth], counts, ({ column, row, x, y }) =>
    Math.hypot(x, centreZ - y) < rugRadius - 0.27
      ? undefined
      : shades[hash(row, Math.floor((column + (hash(row, 0) % 4)) / 4)) % shades.length],
  );
  const rug = rings.map(([paint, outer], at) => ring(paint, Math.max(0, (rings[at - 1]?.[1] ?? 0) - 0.012), outer));
  return [put(planks, [0, 0, centreZ], 0, -Math.PI / 2), put(rug, [0, 0, 0], 0, -Math.PI / 2)];
}

export function ceiling(paint: Paint, width: number, depth: number, height: number, centreZ: number): Pieces {
  const boards = times(2, (at) => darker(paint, 1 - 0.07 * at));
  const cells = tiling(
    [width, depth],
    [Math.round(width / 0.6), Math.round(depth / 0.8)],
    ({ column }) => boards[column % 2],
  );
  return put(cells, [0, height, centreZ], 0, Math.PI / 2);
}
