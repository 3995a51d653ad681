import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import { createRandom, type Random } from '../../../maths/random.js';
import { lerp } from '../../../maths/scalar.js';
import { LEVEL, SHOWERS } from './levels.js';
import { BRASS, type Paint, plain, shining, tinted } from './paints.js';
import { moving, type Pieces, pair, piece, put, times } from './pieces.js';
import { block, polygon, ring, rod, sheet } from './shapes.js';

/** Views and frames have their origin in the middle of the sill. A view is flat, and is painted on its wall. */
export interface Opening {
  width: number;
  height: number;
}

/** `paints` are evenly spaced, from the horizon up. */
function sky({ width, height }: Opening, paints: Paint[]): Pieces {
  const steps = paints.length - 1;
  const gradient = sheet(({ y }) => shining(paints[Math.round((y / height + 0.5) * steps)]), width, height, 8, steps);
  return put(gradient, [0, height / 2, 0]);
}

function skyline({ width }: Opening, tallest: number, paint: Paint, litShare: number, random: Random): Pieces {
  const towers: Pieces = [];
  for (let left = -width / 2; left < width / 2; ) {
    const breadth = Math.min(random.between(0.16, 0.32), width / 2 - left);
    const height = tallest * random.between(0.4, 1);
    const columns = Math.floor(breadth / 0.065);
    const panes = times(columns * Math.floor(height / 0.085 - 0.5), (at) => {
      if (!random.chance(litShare)) return [];
      const pane = sheet(
        shining(random.pick([plain('#ffd98a'), plain('#e8a860'), tinted('highlight', 0.8)])),
        0.026,
        0.036,
      );
      return put(pane, [
        left + (((at % columns) + 0.5) * breadth) / columns,
        height - 0.07 - Math.floor(at / columns) * 0.085,
        0,
      ]);
    });
    towers.push(put(sheet(shining(paint), breadth, height), [left + breadth / 2, height / 2, 0]), panes);
    left += breadth;
  }
  return towers;
}

function hills({ width }: Opening, height: number, phase: number, paint: Paint): Pieces {
  const ridge = times(25, (at) => [
    width * (0.5 - at / 24),
    height * (1 + 0.25 * Math.sin(at * 0.33 + phase) + 0.1 * Math.sin(at * 0.8 + phase)),
  ]);
  return [polygon(shining(paint), [-width / 2, 0, width / 2, 0, ...ridge.flat()])];
}

function cloud(paint: Paint, length: number): Pieces {
  return [0.1, 0.17, 0.12].map((radius, at) =>
    put(ring(shining(paint), 0, radius * length, 0.5), [(at - 1) * 0.19 * length, 0, 0]),
  );
}

/** The sun sinks as the song goes by. */
export function sunsetView(opening: Opening): Pieces {
  const { width, height } = opening;
  const sun = moving(ring(shining(plain('#fff6d8')), 0, 0.27), LEVEL.sunset, () => [0, -0.25 * height, 0]);
  const vapour = tinted('highlight', 0.7, '#ffb0a0');
  return [
    sky(opening, [
      tinted('highlight'),
      tinted('highlight', 0.7, '#ff9a50'),
      tinted('primary', 0.55, '#ff7a70'),
      tinted('secondary', 0.45, '#8a5a9a'),
    ]),
    put(sun, [width * 0.17, height * 0.6, 0]),
    put(cloud(vapour, 1.1), [-width * 0.25, height * 0.72, 0]),
    put(cloud(vapour, 0.7), [width * 0.34, height * 0.84, 0]),
    hills(opening, height * 0.28, 1, tinted('primary', 0.3, '#a85870')),
    skyline(opening, height * 0.3, tinted('background', 0.6, '#8a4a60'), 0.25, createRandom(0, 'town')),
  ];
}

export function rainyCityView(opening: Opening): Pieces {
  const { width, height } = opening;
  const random = createRandom(0, 'city');
  const drops = times(64, (at) => {
    const length = random.between(0.08, 0.17);
    const streak = polygon(shining(tinted('secondary', 0.4, '#a0a8d0')), [
      0,
      0,
      0.006,
      0,
      0.1 * length + 0.002,
      length,
    ]);
    const falling = moving(streak, LEVEL.rain + (at % SHOWERS), () => [-0.1 * height, length - height, 0]);
    return put(falling, [lerp(0.1 * height - width / 2, width / 2 - 0.03, random.next()), height - length, 0]);
  });
  return [
    sky(opening, [
      tinted('primary', 0.8),
      tinted('primary', 0.45, '#4a4080'),
      tinted('surface', 0.5, '#2c3270'),
      tinted('background', 0.6, '#1c2250'),
    ]),
    put(ring(shining(plain('#fff0d2')), 0, 0.17), [width * 0.33, height * 0.8, 0]),
    put(cloud(tinted('surface', 0.5, '#6a68a0'), 0.9), [width * 0.39, height * 0.71, 0]),
    put(cloud(tinted('surface', 0.5, '#50508a'), 1.3), [-width * 0.28, height * 0.78, 0]),
    skyline(opening, height * 0.62, tinted('surface', 0.6, '#403c70'), 0.08, random),
    skyline(opening, height * 0.42, tinted('background', 0.85, '#303060'), 0.33, random),
    drops,
  ];
}

function curtain(cloth: Paint, drop: number): Pieces {
  const folds = new ParametricGeometry(
    (across, up, point) =>
      point.set((across - 0.5) * (0.55 - 0.08 * up), drop * (up - 1), 0.045 * Math.sin(across * 8 * Math.PI)),
    16,
    3,
  );
  return [moving(piece(folds, cloth), LEVEL.breath, ({ y }) => [0.006 * y, 0, 0])];
}

const SILL_DEPTH = 0.3;

export function windowFrame(
  { width, height }: Opening,
  panes: number,
  cloth: Paint,
  drop: number,
  wood: Paint,
): Pieces {
  return [
    pair((side) => put(curtain(cloth, drop), [side * (width / 2 + 0.22), height + 0.2, 0.17])),
    put(rod(BRASS, 0.016, width + 1.1), [width / 2 + 0.55, height + 0.2, 0.17], 0, 0, Math.PI / 2),
    times(panes + 1, (at) =>
      put(block(wood, [at % panes ? 0.04 : 0.09, height, 0.05]), [width * (at / panes - 0.5), 0, 0.025]),
    ),
    put(block(wood, [width, 0.035, 0.04]), [0, height * 0.7, 0.02]),
    put(block(wood, [width + 0.09, 0.09, 0.06]), [0, height - 0.03, 0.03]),
    put(block(wood, [width + 0.06, 0.07, SILL_DEPTH]), [0, -0.06, SILL_DEPTH / 2]),
  ];
}
