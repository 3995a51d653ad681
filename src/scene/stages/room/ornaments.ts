import type { Random } from '../../../maths/random.js';
import { LEVEL } from './levels.js';
import { BOOKS, BRASS, CREAM, darker, INK, OAK, type Paint, plain, tinted } from './paints.js';
import { moving, type Pieces, pair, put, times } from './pieces.js';
import { ball, block, polygon, ring, rod, sheet, turned } from './shapes.js';

export function books(width: number, random: Random): Pieces {
  const row: Pieces = [];
  for (let x = -width / 2; x < width / 2 - 0.05; ) {
    const thickness = random.between(0.045, 0.085);
    const book = block(random.pick(BOOKS), [thickness - 0.004, random.between(0.2, 0.31), 0.18]);
    row.push(put(book, [x + thickness / 2, 0, random.between(-0.01, 0.015)]));
    x += thickness;
  }
  return row;
}

/** Each book is 4 cm thick. */
export function bookStack(count: number): Pieces {
  return times(count, (at) =>
    put(block(BOOKS[at * 2], [0.26 - at * 0.02, 0.04, 0.19]), [0, at * 0.04, 0], at * 0.3 - 0.2),
  );
}

export function vase(paint: Paint): Pieces {
  const outline = [0.04, 0, 0.08, 0.05, 0.085, 0.11, 0.03, 0.2, 0.028, 0.24, 0.042, 0.27];
  return [turned({ ...paint, gloss: 0.8 }, outline, 10)];
}

export function mug(paint: Paint): Pieces {
  return [
    turned(paint, [0.035, 0, 0.048, 0.02, 0.05, 0.1, 0.04, 0.1, 0, 0.08], 10),
    put(ring(paint, 0.018, 0.032), [0.06, 0.055, 0]),
  ];
}

/** Prints, as flat shapes from back to front, on a sheet one metre square. */
const PRINTS = {
  sunset: (): Pieces => [
    put(ring(tinted('primary'), 0, 0.24), [0.1, 0.12, 0]),
    polygon(
      tinted('secondary', 0.8),
      [-0.5, -0.5, 0.5, -0.5, 0.5, -0.25, 0.2, -0.08, 0.05, -0.18, -0.22, 0.1, -0.5, -0.15],
    ),
    polygon(tinted('background'), [-0.5, -0.5, 0.5, -0.5, 0.5, -0.35, 0.15, -0.28, -0.15, -0.38, -0.5, -0.3]),
  ],
  rainbow: (): Pieces =>
    [tinted('primary'), tinted('highlight', 0.85), tinted('secondary')].map((paint, at) =>
      put(ring(paint, 0.31 - at * 0.12, 0.41 - at * 0.12, 0.5), [0, -0.18, 0]),
    ),
  record: (): Pieces => [
    ring(INK, 0, 0.4),
    ring(tinted('primary'), 0.025, 0.15),
    ring(darker(CREAM, 0.4), 0.27, 0.285, 0.3),
  ],
  shapes: (): Pieces => [
    put(ring(tinted('secondary'), 0, 0.3, 0.5), [-0.08, 0.05, 0]),
    put(ring(tinted('primary'), 0, 0.3, 0.5), [0.08, -0.02, 0], 0, 0, Math.PI),
    put(ring(INK, 0, 0.08), [0.28, 0.3, 0]),
  ],
};

/** A framed print, one metre square and centred. */
export function picture(print: keyof typeof PRINTS): Pieces {
  return [
    PRINTS[print]().map((shape, at) => put(shape, [0, 0, 0.05 + at * 0.003])),
    put(sheet(CREAM, 1.08, 1.08), [0, 0, 0.045]),
    put(block(OAK, [1.18, 1.18, 0.04]), [0, -0.59, 0.02]),
  ];
}

export function door(paint: Paint): Pieces {
  return [
    put(ball(BRASS, [0.07, 0.07, 0.07], 8), [0.36, 1, 0.08]),
    times(2, (row) =>
      pair((side) => put(sheet(darker(paint, 0.85), 0.28, 0.75), [side * 0.18, 0.55 + row * 1, 0.046])),
    ),
    put(sheet(paint, 0.9, 2.08, 2, 4), [0, 1.04, 0.043]),
    put(block(CREAM, [1.06, 2.16, 0.04]), [0, 0, 0.02]),
  ];
}

/** It sits up, breathes, nods, and swings its tail over the edge that it sits on. */
export function cat(): Pieces {
  const [fur, bib] = [plain('#f0a050', 0.1), plain('#fff0dc', 0.1)];
  const head = [
    pair((side) => [
      put(turned(fur, [0.052, 0, 0.035, 0.05, 0, 0.1], 6), [side * 0.06, 0.125, 0], 0, 0, -side * 0.35),
      put(ring(INK, 0.014, 0.023, 0.5), [side * 0.047, 0.102, 0.089], side * 0.35, 0, Math.PI),
    ]),
    put(ball(plain('#e0607a'), [0.022, 0.016, 0.02], 5), [0, 0.062, 0.1]),
    put(ball(bib, [0.1, 0.06, 0.07], 8), [0, 0.02, 0.066]),
    ball(fur, [0.225, 0.18, 0.185]),
  ];
  const tail = rod(fur, 0.024, 0.36, 0.022);
  const swinging = [
    moving(tail, LEVEL.breeze, ({ y }) => [y * 0.25, 0, 0]),
    put(
      moving(ball(bib, [0.05, 0.08, 0.05], 6), LEVEL.breeze, () => [0.09, 0, 0]),
      [0, 0.32, 0],
    ),
  ];
  const body = turned(fur, [0.1, 0, 0.145, 0.04, 0.15, 0.11, 0.115, 0.21, 0.075, 0.31, 0, 0.34]);
  return [
    put(head, [0, 0.27, 0.03]).map((each) => ({ ...each, ...NOD })),
    put(ball(bib, [0.13, 0.2, 0.1], 8), [0, 0.08, 0.085]),
    pair((side) => put(ball(bib, [0.065, 0.05, 0.09], 6), [side * 0.045, 0, 0.135])),
    moving(body, LEVEL.breath, ({ x, z }) => [x * 0.03, 0, z * 0.03]),
    put(swinging, [0.1, 0.075, 0.08], 0, -0.6, Math.PI),
  ];
}

const NOD = { motion: { level: LEVEL.breath, by: () => [0, 0.005, 0] as const } };
