import { mixColors, scaleColor } from '../../maths/color.js';
import type { Triple } from '../../maths/pinhole.js';
import { clamp, lerp, smoothstep, wrap } from '../../maths/scalar.js';
import type { Moment } from '../../show/moment.js';
import type { Ink } from './kit/canvas.js';
import type { Design } from './kit/drawn-stage.js';
import { drawBeams, drawMotes, WHITE } from './kit/lights.js';
import { light, moved, NO_INK, type Pen, solid } from './kit/pen.js';
import { around, bandAt, onWheel, ring, TURN, tangent, trace, waveAt } from './kit/shapes.js';

/** The portal behind the dancer changes shape with the section. */
const PORTALS = [
  { sides: 72, radius: 1.8, y: 1.95 },
  { sides: 6, radius: 1.95, y: 2 },
  { sides: 4, radius: 2.15, y: 2.2 },
  { sides: 3, radius: 2.75, y: 1.5 },
];
const PORTAL_Z = -5;
const TOWERS_A_SIDE = 20;
const TOWER_RADIUS = 9;
const CALM = 0.25;
const FIERCE = 0.7;
const LAMPS = [-1.15, -0.8, -0.5, -0.22, 0.22, 0.5, 0.8, 1.15].map((angle) => around(angle, 10, 0.1));

const portalOf = ({ pattern }: Moment): (typeof PORTALS)[number] => PORTALS[pattern % PORTALS.length];

/** The portal's outline, grown by `scale` and moved back by `depth`. */
function outline(moment: Moment, scale: number, depth = 0): Triple[] {
  const { sides, radius, y } = portalOf(moment);
  return ring(sides, (angle) => onWheel([0, y, PORTAL_Z - depth], angle, radius * scale));
}

/** Cuts a closed outline off at the floor, into the runs that are above it. */
function aboveFloor(points: Triple[]): Triple[] {
  const first = points.findIndex(([, y]) => y < 0);
  if (first < 0) return points;
  const turned = [...points.slice(first, -1), ...points.slice(0, first + 1)];
  return turned.flatMap((point, index): Triple[] => {
    const next = turned[index + 1] ?? point;
    const share = point[1] / (point[1] - next[1]);
    const crossing: Triple[] = point[1] < 0 !== next[1] < 0 ? [[lerp(point[0], next[0], share), 0, point[2]]] : [];
    return point[1] < 0 ? crossing : [point, ...crossing];
  });
}

/** Echoes of the portal, which a pulse runs outwards through. */
function drawEchoes(pen: Pen, moment: Moment): void {
  const { palette, music } = moment;
  for (let echo = 5; echo >= 1; echo--) {
    const on = smoothstep(0, 0.25, moment.light + 0.1 - echo * 0.15);
    const wave = (1 - wrap(music.pulseCount - echo * 0.14)) ** 2 * music.groove;
    const color = echo % 2 ? palette.secondary : palette.primary;
    const points = aboveFloor(outline(moment, 1.25 + echo * 0.48, echo * 1.3));
    pen.path(points, 0.05 + echo * 0.012, light(color, 0.1 + on * (0.75 - echo * 0.09) * (0.45 + 0.55 * wave)));
  }
}

function drawPortal(pen: Pen, moment: Moment): void {
  const { palette, music } = moment;
  const { y } = portalOf(moment);
  const points = outline(moment, 1 + 0.025 * music.kick);
  const top = scaleColor(palette.background, 0.8);
  const bottom = mixColors(
    scaleColor(palette.surface, 0.55 + 0.45 * moment.light),
    palette.primary,
    0.3 * moment.light,
  );
  pen.fillMirrored(points.slice(0, (points.length + 1) >> 1), (height) =>
    solid(mixColors(bottom, top, clamp(height / (y * 2.1)))),
  );
  const reach = portalOf(moment).sides === 3 ? 1.1 : 1.45;
  const wave = trace(80, (share) => [(2 * share - 1) * reach, y + 0.55 + 0.4 * waveAt(music, share), PORTAL_Z]);
  pen.path(wave, 0.04, light(palette.highlight, 0.3 + 0.35 * moment.light));
  pen.path(
    points,
    0.1,
    solid(mixColors(scaleColor(palette.primary, 0.6 + 0.4 * moment.light), WHITE, 0.45 * moment.light)),
  );
}

/** The spectrum as a crown of rays that hugs the portal, bass at the top. */
function drawCrown(pen: Pen, moment: Moment): void {
  const { palette, music } = moment;
  const { sides, radius, y } = portalOf(moment);
  const centre: Triple = [0, y, PORTAL_Z];
  const wedge = TURN / sides;
  const ink = solid(mixColors(palette.secondary, palette.surface, 0.5 - 0.5 * moment.light));
  for (let ray = -29.5; ray < 30; ray++) {
    const angle = (ray / 30) * (sides === 3 ? 2.05 : 2.45);
    const start = 0.16 + (radius * Math.cos(wedge / 2)) / Math.cos(wrap(angle, wedge) - wedge / 2);
    const length = 0.05 + (0.25 + 0.5 * moment.light) * bandAt(music.spectrum, Math.abs(ray) / 30) ** 1.6;
    pen.path([onWheel(centre, angle, start), onWheel(centre, angle, start + length)], 0.075, ink);
  }
}

/** One tower of the wall: a leaf in a calm song, a block in most, a spike in a fierce one. */
function drawTower(pen: Pen, { fierceness }: Moment, angle: number, height: number, foot: Ink, head: Ink): void {
  const [base, top] = [around(angle, TOWER_RADIUS), around(angle, TOWER_RADIUS, height)];
  const half = tangent(angle, 0.27);
  if (fierceness < CALM) pen.ellipse(around(angle, TOWER_RADIUS, height / 2), half, [0, height / 2, 0], foot, head);
  else if (fierceness < FIERCE) pen.panel(base, half, height, foot, head);
  else pen.quad(moved(base, half, -1.35), moved(base, half, 1.35), top, top, foot, head);
}

/** The spectrum again, as a wall of towers round the stage. They are dark at the foot, where dancers stand before them. */
function drawTowers(pen: Pen, moment: Moment, reflected: boolean): void {
  const { palette, music, light: lit } = moment;
  const foot = solid(mixColors(palette.background, palette.surface, 0.55));
  for (let tower = 0; tower < TOWERS_A_SIDE; tower++) {
    const level = bandAt(music.pulseSpectrum, wrap(tower / 13), 0.03);
    const height = 0.6 + (1.3 + 2.6 * lit) * level ** 1.5;
    const head = solid(mixColors(palette.surface, palette.primary, Math.min(1, 0.2 + (0.25 + lit) * level)));
    for (const angle of [-0.43 - tower * 0.082, 0.43 + tower * 0.082]) {
      drawTower(pen, moment, angle, height, reflected ? head : foot, reflected ? NO_INK : head);
      if (reflected) continue;
      const [cap, ink] = [around(angle, TOWER_RADIUS, height + 0.15), light(palette.highlight, 0.25 + 0.65 * lit)];
      const round = moment.fierceness < CALM || moment.fierceness >= FIERCE;
      if (round) pen.dot(cap, 0.06, ink);
      else pen.panel(cap, tangent(angle, 0.27), 0.06, ink);
    }
  }
}

/** A lit circle round the dancer, and a ripple that leaves it on each pulse. */
function drawFloor(pen: Pen, { palette, music, light: lit }: Moment): void {
  const band = (radius: number, width: number, inner: Ink, outer: Ink): void => {
    const [near, far] = [radius - width, radius].map((each) => ring(48, (angle) => around(angle, each)));
    for (let step = 0; step < 48; step++) pen.quad(near[step], near[step + 1], far[step + 1], far[step], inner, outer);
  };
  const age = wrap(music.pulseCount);
  const ripple = 0.3 * lit * music.groove * (1 - age) * Math.min(1, age * 8);
  band(1.45 + 3.2 * age * (2 - age), 0.2 + 0.5 * age, NO_INK, light(palette.primary, ripple));
  pen.path(
    ring(72, (angle) => around(angle, 1.45)),
    0.022,
    light(palette.secondary, 0.45 + 0.45 * lit),
  );
}

/** A neon club: a portal that frames the dancer, the spectrum all round, and a floor like black glass. */
export const CLUB: Design = {
  colors({ palette: { background, surface, primary }, light: lit }) {
    const haze = mixColors(background, mixColors(surface, primary, 0.1 * lit), 0.25 + 0.7 * lit);
    return {
      haze,
      sky: mixColors(background, surface, 0.05 + 0.55 * lit),
      zenith: scaleColor(background, 0.8),
      ground: scaleColor(background, 0.75),
      farGround: haze,
      pool: scaleColor(mixColors(surface, primary, 0.25), 0.35 + 0.3 * lit),
    };
  },
  draw(pen, moment) {
    pen.reflect(0.3, 2.6, () => {
      drawTowers(pen, moment, true);
      drawPortal(pen, moment);
    });
    drawFloor(pen, moment);
    drawBeams(pen, moment, {
      lamps: LAMPS,
      rise: 12,
      width: lerp(2.8, 1.1, moment.fierceness),
      strength: lerp(0.45, 0.8, moment.fierceness),
    });
    drawEchoes(pen, moment);
    drawTowers(pen, moment, false);
    drawCrown(pen, moment);
    drawPortal(pen, moment);
    drawMotes(pen, moment, 50, 0.25);
  },
};
