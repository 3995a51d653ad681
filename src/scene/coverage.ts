import type { Box3 } from 'three';
import { type Pinhole, type Size, type Triple, worldToImage } from '../maths/pinhole.js';

/** A rectangle of pixels, counted from the bottom left as GL does. */
export interface Region {
  left: number;
  bottom: number;
  width: number;
  height: number;
}

/** Collects where GL may draw in one frame. Only those pixels travel to GL and back, and have their edges smoothed. */
export interface Coverage {
  /** In pixels from the top left. */
  addRectangle(left: number, top: number, right: number, bottom: number): void;
  addBall(centre: Triple, radiusMetres: number): void;
  addBox(box: Box3): void;
  addAll(): void;
  /** From the bottom up. No two overlap. */
  regions(): Region[];
}

const TILE_PIXELS = 64;
/** Smoothing looks this far past an edge. */
const MARGIN_PIXELS = 4;
/** What comes nearer than this has no outline that is worth working out. */
const NEAR_METRES = 0.05;

export function wholePicture({ width, height }: Size): Region {
  return { left: 0, bottom: 0, width, height };
}

/** The first and last tile of each run in a row. A gap of one tile costs less to cross than another run does. */
function runsIn(row: Uint8Array): number[][] {
  const runs: number[][] = [];
  row.forEach((isCovered, tile) => {
    const last = runs.at(-1);
    if (isCovered && last && tile - last[1] <= 2) last[1] = tile;
    else if (isCovered) runs.push([tile, tile]);
  });
  return runs;
}

export function createCoverage(camera: Pinhole, { width, height }: Size): Coverage {
  const [columnCount, rowCount] = [width, height].map((side) => Math.ceil(side / TILE_PIXELS));
  const rows = Array.from({ length: rowCount }, () => new Uint8Array(columnCount));
  const [[fx, skew, cx], [, fy, cy]] = camera.K;
  const tileAt = (pixel: number): number => Math.floor(pixel / TILE_PIXELS);

  function addRectangle(left: number, top: number, right: number, bottom: number): void {
    const [first, end] = [Math.max(0, tileAt(left - MARGIN_PIXELS)), Math.max(0, tileAt(right + MARGIN_PIXELS) + 1)];
    const highest = Math.min(rowCount - 1, tileAt(height - top + MARGIN_PIXELS));
    for (let row = Math.max(0, tileAt(height - bottom - MARGIN_PIXELS)); row <= highest; row++) {
      rows[row].fill(1, first, end);
    }
  }

  const addAll = (): void => addRectangle(0, 0, width, height);
  return {
    addRectangle,
    addAll,
    addBall(centre, radius) {
      const { x, y, depth } = worldToImage(camera, centre);
      if (depth < -radius) return;
      if (depth - radius < NEAR_METRES) return addAll();
      // Away from the middle of the picture a ball is stretched.
      const across = (radius * Math.sqrt(fx * fx + skew * skew + (x - cx) ** 2)) / (depth - radius);
      const up = (radius * Math.sqrt(fy * fy + (y - cy) ** 2)) / (depth - radius);
      addRectangle(x - across, y - up, x + across, y + up);
    },
    addBox({ min, max }) {
      const corners = Array.from({ length: 8 }, (_, corner) =>
        worldToImage(camera, [corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y, corner & 4 ? max.z : min.z]),
      );
      if (corners.some(({ depth }) => depth < NEAR_METRES)) return addAll();
      const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
      addRectangle(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
    },
    regions() {
      const bands: { row: number; end: number; runs: number[][] }[] = [];
      rows.map(runsIn).forEach((runs, row) => {
        const below = bands.at(-1);
        if (below?.runs.join() === runs.join()) below.end++;
        else bands.push({ row, end: row + 1, runs });
      });
      return bands.flatMap(({ row, end, runs }) =>
        runs.map(([first, last]) => ({
          left: first * TILE_PIXELS,
          bottom: row * TILE_PIXELS,
          width: Math.min(width, (last + 1) * TILE_PIXELS) - first * TILE_PIXELS,
          height: Math.min(height, end * TILE_PIXELS) - row * TILE_PIXELS,
        })),
      );
    },
  };
}
