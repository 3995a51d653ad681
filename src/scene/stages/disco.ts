import { mixColors, scaleColor } from '../../maths/color.js';
import type { Triple } from '../../maths/pinhole.js';
import { hashUnit } from '../../maths/random.js';
import { clamp, lerp, wrap } from '../../maths/scalar.js';
import type { Moment } from '../../show/moment.js';
import type { Design } from './kit/drawn-stage.js';
import { drawBeams, drawBulb, WHITE } from './kit/lights.js';
import { light, moved, type Pen, solid } from './kit/pen.js';
import { around, bandAt, onWheel, TURN, trace, waveAt } from './kit/shapes.js';

const TILE = 0.95;
const BACK_Z = -4.3;
const BALL: Triple = [0, 2.72, -3.9];
const BALL_RADIUS = 0.42;
const LAMPS = [-6.6, -4.4, -2.2, 2.2, 4.4, 6.6].map((x): Triple => [x, 6.2, -4.6]);

/** Which step of the floor's pattern lights a tile: rings, diamonds, stripes or a scatter. */
function turnOf(column: number, row: number, pattern: number): number {
  const [across, along] = [Math.abs(column), Math.abs(row)];
  return [Math.max(across, along), across + along, column + row + 30, Math.floor(hashUnit(column, row) * 12)][
    pattern % 4
  ];
}

function drawTiles(pen: Pen, { palette, music, pattern, light: lit }: Moment): void {
  const colors = [palette.primary, palette.secondary, palette.highlight];
  const dark = mixColors(palette.background, palette.surface, 0.55);
  const half = TILE * 0.46;
  for (let row = -4; row <= 4; row++) {
    for (let column = -7; column <= 7; column++) {
      const turn = turnOf(column, row, pattern) - Math.floor(music.pulseCount);
      const level = wrap(turn, 3) === 0 ? 0.75 + 0.25 * music.pulse : wrap(turn, 3) === 2 ? 0.12 : 0.03;
      const color = mixColors(dark, colors[wrap(Math.floor(turn / 3), 3)], level * (0.62 + 0.3 * lit));
      const [x, z] = [column * TILE, row * TILE];
      pen.quad(
        [x - half, 0, z - half],
        [x + half, 0, z - half],
        [x + half, 0, z + half],
        [x - half, 0, z + half],
        solid(color),
        solid(scaleColor(color, 0.78)),
      );
    }
  }
}

/** A seventies rainbow that runs down into stripes along the wall, with bulbs that chase round it. */
function drawArch(pen: Pen, { palette, music, light: lit }: Moment): void {
  const centre: Triple = [0, 1.45, BACK_Z];
  const arch = (radius: number): Triple[] => [
    [-radius, 0, BACK_Z],
    ...trace(24, (share) => onWheel(centre, (share - 0.5) * Math.PI, radius)),
    [radius, 0, BACK_Z],
  ];
  pen.fillMirrored(arch(2.05).slice(0, 14), (y) =>
    solid(mixColors(mixColors(palette.surface, palette.background, 0.25), palette.background, y / 3.5)),
  );
  [palette.highlight, palette.primary, mixColors(palette.primary, palette.secondary, 0.55), palette.secondary].forEach(
    (color, band) => {
      pen.path(arch(2.15 + band * 0.27), 0.24, solid(mixColors(palette.surface, color, 0.55 + 0.35 * lit)));
    },
  );
  for (let bulb = 0; bulb <= 22; bulb++) {
    const chase = (1 - wrap(music.beat / 2 - Math.abs(bulb - 11) / 6)) ** 2;
    const turned = (bulb - 11) / 8;
    const at = onWheel(centre, (clamp(turned, -1, 1) * Math.PI) / 2, 1.85);
    drawBulb(
      pen,
      moved(at, [0, -1, 0], Math.max(0, Math.abs(turned) - 1) * 2.9),
      0.05,
      palette.highlight,
      0.25 + 0.75 * chase,
    );
  }
  pen.path(
    trace(48, (share) => [(2 * share - 1) * 1.6, 1.3 + 0.4 * waveAt(music, share), BACK_Z]),
    0.03,
    light(palette.secondary, 0.6),
  );
}

/** The spectrum as two walls of light bulbs, which fold round the sides of the floor. */
function drawBulbWalls(pen: Pen, { palette, music, light: lit }: Moment): void {
  for (let column = 0; column < 18; column++) {
    const height = 10 * bandAt(music.pulseSpectrum, wrap(column / 11), 0.04) ** 1.3 * (0.55 + 0.45 * lit);
    const [x, z] = column < 10 ? [3.55 + column * 0.42, BACK_Z] : [7.5, BACK_Z + (column - 9) * 0.6];
    for (let row = 0; row < 9; row++) {
      const level = clamp(height - row);
      const color = row < 3 ? palette.secondary : row < 6 ? palette.primary : palette.highlight;
      const ink = solid(
        mixColors(mixColors(palette.background, palette.surface, 0.9), color, level * (0.6 + 0.4 * lit)),
      );
      for (const side of [-1, 1]) pen.dot([side * x, 0.35 + row * 0.42, z], lerp(0.07, 0.135, level), ink);
    }
  }
}

function drawMirrorBall(pen: Pen, { palette, seconds, light: lit }: Moment): void {
  const [rows, columns] = [9, 20];
  const spin = seconds * 0.55;
  const on = (latitude: number, longitude: number): Triple => {
    const girth = Math.sin(latitude) * BALL_RADIUS;
    return moved(BALL, [girth * Math.sin(longitude), Math.cos(latitude) * BALL_RADIUS, girth * Math.cos(longitude)]);
  };
  pen.path([BALL, moved(BALL, [0, 9, 0])], 0.02, solid(palette.highlight, 0.5));
  pen.dot(BALL, BALL_RADIUS * 2.4, light(palette.highlight, 0.25 * lit), 1);
  pen.dot(BALL, BALL_RADIUS * 1.02, solid(palette.background));
  for (let column = 0; column < columns; column++) {
    const longitude = spin + (TURN * column) / columns;
    if (!pen.faces(BALL, [Math.sin(longitude), 0, Math.cos(longitude)])) continue;
    for (let row = 0; row < rows; row++) {
      const glint = 0.5 + 0.5 * Math.sin(longitude * 3 + TURN * hashUnit(row, column));
      const tint = mixColors(palette.surface, row % 3 ? palette.secondary : palette.primary, 0.5);
      const [top, bottom] = [row + 0.07, row + 0.93].map((edge) => (Math.PI * edge) / rows);
      const [left, right] = [longitude - 0.14, longitude + 0.14];
      pen.quad(
        on(top, left),
        on(top, right),
        on(bottom, right),
        on(bottom, left),
        solid(mixColors(tint, WHITE, 0.15 + 0.85 * glint ** 2 * (1 - row / 14))),
      );
    }
  }
}

/** The spots that the ball throws, sliding round the room. */
function drawSpots(pen: Pen, { palette, seconds, light: lit }: Moment): void {
  for (let spot = 0; spot < 150; spot++) {
    const angle = wrap(hashUnit(spot, 1) + seconds * 0.018) * 4.6 - 2.3;
    const color = spot % 3 ? palette.highlight : palette.secondary;
    pen.dot(
      around(angle, 11, 0.8 + 10 * hashUnit(spot, 2)),
      0.05 + 0.06 * hashUnit(spot, 3),
      light(color, 0.2 + 0.35 * lit),
    );
  }
}

/** A discotheque: a lit tile floor, a mirror ball under a rainbow arch, and walls of bulbs. */
export const DISCO: Design = {
  colors({ palette: { background, surface }, light: lit }) {
    const ground = scaleColor(background, 0.6);
    const haze = mixColors(background, surface, 0.3 + 0.35 * lit);
    return {
      haze,
      sky: mixColors(background, surface, 0.45 * lit),
      zenith: background,
      ground,
      farGround: haze,
      pool: [0, 0, 0],
    };
  },
  draw(pen, moment) {
    drawSpots(pen, moment);
    drawTiles(pen, moment);
    drawBulbWalls(pen, moment);
    drawArch(pen, moment);
    drawBeams(pen, moment, { lamps: LAMPS, rise: -7, width: 2.2, strength: 0.5 });
    drawMirrorBall(pen, moment);
  },
};
