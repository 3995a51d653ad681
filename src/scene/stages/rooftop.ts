import { mixColors, scaleColor } from '../../maths/color.js';
import type { Triple } from '../../maths/pinhole.js';
import { hashUnit } from '../../maths/random.js';
import { clamp, lerp, wrap } from '../../maths/scalar.js';
import type { Moment } from '../../show/moment.js';
import type { Design } from './kit/drawn-stage.js';
import { drawBulb, WHITE } from './kit/lights.js';
import { light, moved, type Pen, solid } from './kit/pen.js';
import { around, bandAt, tangent, trace, waveAt } from './kit/shapes.js';

const EDGE = { x: 7, z: -5, height: 0.7 };

const glowOf = ({ palette, light: lit }: Moment): Triple =>
  mixColors(palette.primary, palette.highlight, 0.15 + 0.4 * lit);
const shadowOf = ({ palette }: Moment): Triple => mixColors(palette.background, palette.surface, 0.3);

/** The sun stands higher as the song grows, and breathes with the bass. */
function drawSky(pen: Pen, moment: Moment): void {
  const { palette, music, seconds, light: lit } = moment;
  for (let star = 0; star < 70; star++) {
    const height = 22 + 45 * hashUnit(star, 2);
    const level = clamp(height / 40 - 0.4) * (1.15 - lit) * (0.6 + 0.4 * Math.sin(seconds * 2 + star));
    pen.dot(around((hashUnit(star, 1) - 0.5) * 3.6, 70, height), 0.1 + 0.1 * hashUnit(star, 3), light(WHITE, level));
  }
  const sun = around(0, 75, 11.6 + 1.5 * lit);
  const radius = 9.4 + 0.3 * music.pulse;
  pen.ellipse(sun, [radius * 1.22, 0, 0], [0, radius * 1.22, 0], solid(palette.highlight, 0.1 + 0.05 * music.pulse));
  pen.ellipse(
    sun,
    [radius, 0, 0],
    [0, radius, 0],
    solid(mixColors(palette.primary, palette.highlight, 0.35)),
    solid(palette.highlight),
  );
  for (let cloud = 0; cloud < 16; cloud++) {
    const angle = wrap(hashUnit(cloud, 4) + seconds * 0.0012 * (1 + hashUnit(cloud, 5))) * 4.4 - 2.2;
    const height = 10 + 26 * hashUnit(cloud, 6) ** 1.5;
    const [centre, length] = [around(angle, 70, height), 7 + 9 * hashUnit(cloud, 7)];
    const [under, over] = [
      solid(glowOf(moment), 0.85),
      solid(mixColors(palette.primary, palette.surface, height / 45), 0.85),
    ];
    pen.ellipse(centre, tangent(angle, length), [0, 0.75, 0], under, over);
    pen.ellipse(
      moved(moved(centre, [0, 0.8, 0]), tangent(angle, length * 0.25)),
      tangent(angle, length * 0.5),
      [0, 0.8, 0],
      over,
    );
  }
  // A vapour trail that draws the waveform.
  const trail = trace(64, (share) => around((share - 0.5) * 1.5, 68, 15 + 7 * share + 2.6 * waveAt(music, share)));
  pen.path(trail, 0.28, (share) => light(palette.highlight, 0.55 * Math.sin(Math.PI * share)));
}

/** Two rows of towers, low where the sun sets. The near row's windows light up as the spectrum. */
function drawCity(pen: Pen, moment: Moment, near: boolean): void {
  const { palette, music } = moment;
  const [radius, step, count] = near ? [36, 0.095, 21] : [55, 0.055, 36];
  const wall = near
    ? mixColors(palette.surface, palette.background, 0.35)
    : mixColors(palette.surface, palette.primary, 0.5);
  const foot = solid(mixColors(wall, palette.primary, near ? 0.3 : 0.5));
  for (let tower = -count; tower <= count; tower++) {
    const angle = tower * step;
    const random = (salt: number): number => hashUnit(tower + (near ? 500 : 0), salt);
    const height = (near ? 0.72 : 1.15) * (3.2 + (1 + 6.5 * random(1)) * clamp(Math.abs(angle) * 2.6 - 0.15));
    const halfWidth = radius * step * (0.38 + 0.2 * random(2));
    pen.panel(around(angle, radius), tangent(angle, halfWidth), height, foot, solid(wall));
    if (random(3) > 0.55)
      pen.panel(around(angle, radius, height - 0.05), tangent(angle, halfWidth * 0.5), 0.4 + random(4), solid(wall));
    if (random(3) > 0.85)
      pen.path([around(angle, radius, height), around(angle, radius, height + 3)], 0.14, solid(wall));
    if (!near || Math.abs(tower) > 16) continue;
    const level = bandAt(music.spectrum, wrap(Math.abs(tower) / 10), 0.04) * (0.6 + 0.55 * moment.light);
    for (let floor = 0.9; floor < height - 0.5; floor += 0.7) {
      const ink = solid(palette.highlight, lerp(0.1, 0.9, clamp(level * height - floor + 0.6)));
      for (const column of [-0.5, 0, 0.5]) {
        pen.panel(
          moved(around(angle, radius, floor), tangent(angle, halfWidth * column)),
          tangent(angle, halfWidth * 0.15),
          0.3,
          ink,
        );
      }
    }
  }
}

function drawRoof(pen: Pen, moment: Moment): void {
  const { x, z, height } = EDGE;
  const [shadow, glow] = [shadowOf(moment), glowOf(moment)];
  pen.ellipse([0, 0, -1.5], [1.9, 0, 0], [0, 0, 4.5], light(glow, 0.4), light(glow, 0.25), 1);
  for (let joint = -x; joint <= x; joint += 1.4) {
    pen.path(
      [
        [joint, 0, z],
        [joint, 0, -1],
        [joint, 0, 2],
        [joint, 0, 6],
      ],
      0.014,
      solid(moment.palette.background, 0.5),
    );
  }
  for (let joint = z + 1.4; joint < 4; joint += 1.4)
    pen.path(
      [
        [-x, 0, joint],
        [0, 0, joint],
        [x, 0, joint],
      ],
      0.012,
      solid(moment.palette.background, 0.4),
    );
  const corners: Triple[] = [
    [-x, 0, 6],
    [-x, 0, z],
    [x, 0, z],
    [x, 0, 6],
  ];
  const tops = corners.map((corner) => moved(corner, [0, height, 0]));
  for (let side = 0; side < 3; side++) {
    pen.quad(
      corners[side],
      corners[side + 1],
      tops[side + 1],
      tops[side],
      solid(scaleColor(shadow, 0.8)),
      solid(mixColors(shadow, moment.palette.surface, 0.4)),
    );
    pen.path([tops[side], tops[side + 1]], 0.035, solid(glow));
  }
}

function drawWaterTower(pen: Pen, moment: Moment): void {
  const ink = solid(shadowOf(moment));
  const at = (x: number, y: number): Triple => [x - 5.4, y, EDGE.z + 0.6];
  for (const side of [-1, 1]) {
    pen.path([at(side * 0.8, 0), at(side * 0.6, 1.6)], 0.09, ink);
    pen.path([at(side * 0.78, 0.15), at(-side * 0.62, 1.5)], 0.04, ink);
  }
  pen.panel(at(0, 1.55), [0.92, 0, 0], 0.09, ink);
  pen.panel(at(0, 1.6), [0.76, 0, 0], 1.35, ink, solid(mixColors(shadowOf(moment), moment.palette.surface, 0.35)));
  pen.quad(at(-0.9, 2.93), at(0.9, 2.93), at(0.03, 3.5), at(-0.03, 3.5), ink);
  pen.path([at(0.76, 1.66), at(0.76, 2.92)], 0.03, solid(glowOf(moment), 0.8));
  pen.path([at(0.9, 2.94), at(0.03, 3.5)], 0.03, solid(glowOf(moment), 0.8));
}

/** Festoon lights on poles. Their bulbs chase with the beat. */
function drawFestoons(pen: Pen, moment: Moment): void {
  const { palette, music } = moment;
  const poles: Triple[] = [
    [-6.9, 3.1, 1],
    [-3.7, 3.5, -4.8],
    [3.7, 3.5, -4.8],
    [6.9, 3.1, 1],
  ];
  const wire = solid(shadowOf(moment));
  poles.forEach((pole, index) => {
    pen.path([[pole[0], 0, pole[2]], pole], 0.06, wire);
    const next = poles[index + 1];
    if (!next) return;
    const sag = 0.55 + 0.03 * Math.sin(Math.PI * music.beat);
    const points = trace(14, (share) =>
      moved(moved(pole, moved(next, pole, -1), share), [0, -sag, 0], 4 * share * (1 - share)),
    );
    pen.path(points, 0.016, wire);
    points.slice(1, -1).forEach((point, bulb) => {
      const chase = (1 - wrap(music.beat / 2 - bulb / 4)) ** 2;
      drawBulb(
        pen,
        moved(point, [0, -0.07, 0]),
        0.055,
        bulb % 2 ? palette.highlight : palette.secondary,
        0.5 + 0.5 * chase,
      );
    });
  });
}

/** A rooftop at sunset, over a city. */
export const ROOFTOP: Design = {
  colors(moment) {
    const { background, surface, primary } = moment.palette;
    const ground = mixColors(background, surface, 0.55 + 0.25 * moment.light);
    return {
      haze: glowOf(moment),
      sky: mixColors(surface, primary, 0.45 + 0.55 * moment.light),
      zenith: mixColors(background, surface, 0.35 + 0.65 * moment.light),
      ground,
      farGround: mixColors(ground, primary, 0.35),
      pool: scaleColor(primary, 0.1),
    };
  },
  draw(pen, moment) {
    drawSky(pen, moment);
    drawCity(pen, moment, false);
    drawCity(pen, moment, true);
    drawRoof(pen, moment);
    drawWaterTower(pen, moment);
    drawFestoons(pen, moment);
  },
};
