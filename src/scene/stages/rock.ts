import { mixColors, scaleColor } from '../../maths/color.js';
import type { Triple } from '../../maths/pinhole.js';
import { smoothNoise } from '../../maths/random.js';
import { smoothstep } from '../../maths/scalar.js';
import type { Moment } from '../../show/moment.js';
import type { Design } from './kit/drawn-stage.js';
import { drawBeams, drawBulb, drawMotes, WHITE } from './kit/lights.js';
import { light, moved, type Pen, solid } from './kit/pen.js';
import { around, bandAt, onWheel, tangent, trace, waveAt } from './kit/shapes.js';

const TRUSS = { y: 3.5, z: -4.4, halfWidth: 7.5, depth: 0.36 };
const LAMPS = [-6, -4.3, -2.6, -0.9, 0.9, 2.6, 4.3, 6].map((x): Triple => [x, TRUSS.y - 0.2, TRUSS.z]);
const AMP_RADIUS = 6;
const CABINET = 1.05;
const INK_BLACK: Triple = [0.035, 0.03, 0.045];

const metalOf = ({ palette }: Moment): Triple => mixColors(palette.surface, [0.5, 0.5, 0.55], 0.4);

/** A saw blade of spectrum spikes round a burning disc, with the waveform as lightning across it. */
function drawEmblem(pen: Pen, { palette, music, light: lit }: Moment): void {
  const centre: Triple = [0, 2.15, -7.5];
  const hot = solid(mixColors(palette.surface, palette.primary, 0.35 + 0.65 * lit));
  const tip = solid(mixColors(palette.primary, palette.highlight, 0.7 * lit));
  for (let spike = -13; spike <= 13; spike++) {
    const angle = spike * 0.155;
    const point = onWheel(
      centre,
      angle,
      2.35 + (0.7 + 1.5 * lit) * bandAt(music.pulseSpectrum, Math.abs(spike) / 13, 0.04) ** 1.4,
    );
    pen.quad(onWheel(centre, angle - 0.09, 2.05), onWheel(centre, angle + 0.09, 2.05), point, point, hot, tip);
  }
  pen.ellipse(centre, [2.15, 0, 0], [0, 2.15, 0], hot);
  pen.ellipse(
    centre,
    [1.98, 0, 0],
    [0, 1.98, 0],
    solid(mixColors(palette.surface, palette.primary, 0.5 * lit)),
    solid(palette.background),
  );
  const bolt = trace(22, (share) => moved(centre, [(2 * share - 1) * 1.9, 0.75 + 0.8 * waveAt(music, share), 0]));
  pen.path(
    bolt.map(([x, y, z]): Triple => [x * 0.9, y - 0.3, z]),
    0.045,
    light(palette.highlight, 0.8),
  );
}

function drawCabinet(pen: Pen, moment: Moment, angle: number, y: number): void {
  const { palette, music } = moment;
  const foot = around(angle, AMP_RADIUS, y);
  const edge = mixColors(metalOf(moment), palette.primary, 0.35 * moment.light);
  pen.panel(foot, tangent(angle, CABINET / 2), CABINET, solid(scaleColor(edge, 0.45)), solid(edge));
  pen.panel(
    moved(foot, [0, 0.04, 0]),
    tangent(angle, CABINET / 2 - 0.04),
    CABINET - 0.08,
    solid(INK_BLACK),
    solid(mixColors(INK_BLACK, palette.surface, 0.3)),
  );
  for (const [across, up] of [
    [-0.24, 0.285],
    [0.24, 0.285],
    [-0.24, 0.765],
    [0.24, 0.765],
  ]) {
    const centre = moved(moved(foot, tangent(angle, across)), [0, up, 0]);
    const disc = (radius: number, bottom: Triple, top: Triple): void =>
      pen.ellipse(centre, tangent(angle, radius), [0, radius, 0], solid(bottom), solid(top));
    disc(0.21, scaleColor(edge, 0.35), scaleColor(edge, 0.9));
    disc(0.175 + 0.012 * music.kick, scaleColor(edge, 0.4), INK_BLACK);
    disc(0.05 + 0.03 * music.kick, scaleColor(edge, 0.5), mixColors(edge, palette.primary, 0.6));
  }
}

/** A wall of amplifiers on each side, each stack topped by a head with a level meter. */
function drawAmps(pen: Pen, moment: Moment): void {
  const { palette, music } = moment;
  for (let stack = 0; stack < 8; stack++) {
    const cabinets = stack === 0 ? 1 : 2;
    for (const angle of [-0.42 - stack * 0.182, 0.42 + stack * 0.182]) {
      for (let level = 0; level < cabinets; level++) drawCabinet(pen, moment, angle, level * CABINET);
      const head = around(angle, AMP_RADIUS, cabinets * CABINET);
      pen.panel(head, tangent(angle, 0.46), 0.3, solid(INK_BLACK), solid(scaleColor(metalOf(moment), 0.5)));
      const meter = 0.03 + 0.35 * bandAt(music.spectrum, stack / 7, 0.06);
      pen.panel(moved(head, [0, 0.1, 0]), tangent(angle, meter), 0.06, solid(palette.highlight));
    }
  }
}

function drawTruss(pen: Pen, moment: Moment): void {
  const { y, z, halfWidth, depth } = TRUSS;
  const ink = solid(metalOf(moment));
  for (const height of [y, y + depth])
    pen.path(
      [
        [-halfWidth, height, z],
        [0, height, z],
        [halfWidth, height, z],
      ],
      0.055,
      ink,
    );
  for (let brace = 0; brace < 44; brace++) {
    const [from, to] = [brace, brace + 1].map((end): Triple => [(end / 22 - 1) * halfWidth, y + (end % 2) * depth, z]);
    pen.path([from, to], 0.028, ink);
  }
  for (const lamp of LAMPS) {
    pen.dot(lamp, 0.17, solid(INK_BLACK));
    drawBulb(pen, lamp, 0.11, moment.palette.primary, 0.15);
  }
}

/** Jets of flame that leap on each pulse once the stage is fully lit. */
function drawFlames(pen: Pen, { palette, music, seconds, light: lit }: Moment): void {
  const on = smoothstep(0.85, 1, lit);
  if (on === 0) return;
  for (const x of [-4.4, -2.75, 2.75, 4.4]) {
    const height = on * (1 + 1.9 * bandAt(music.pulseSpectrum, Math.abs(x) / 12, 0.05));
    [palette.primary, palette.highlight, WHITE].forEach((color, layer) => {
      const scale = 1 - layer * 0.3;
      const tongue = trace(10, (share) => [
        x + 0.22 * share * smoothNoise(Math.round(x * 10), share * scale * 3 - seconds * 5),
        share * height * scale,
        -3.9,
      ]);
      pen.path(tongue, (share) => 0.62 * scale * Math.sin(Math.PI * share ** 0.6) + 0.02, solid(color, 0.92));
    });
  }
}

/** A rock stage: walls of amplifiers, a lighting truss, smoke and fire. */
export const ROCK: Design = {
  colors({ palette: { background, surface, primary }, light: lit }) {
    const haze = mixColors(surface, primary, 0.3 * lit);
    const ground = mixColors(INK_BLACK, background, 0.6);
    return {
      haze,
      sky: mixColors(background, surface, 0.25 + 0.6 * lit),
      zenith: ground,
      ground,
      farGround: scaleColor(haze, 0.8),
      pool: mixColors(scaleColor(surface, 0.5), [0.3, 0.28, 0.26], 0.35),
    };
  },
  draw(pen, moment) {
    pen.reflect(0.3, 1.8, () => drawFlames(pen, moment));
    for (let plank = -8; plank <= 8; plank++)
      pen.path(
        [
          [plank * 0.7, 0, -5],
          [plank * 0.7, 0, -1],
          [plank * 0.7, 0, 2],
          [plank * 0.7, 0, 5],
        ],
        0.012,
        solid(INK_BLACK, 0.6),
      );
    drawEmblem(pen, moment);
    drawMotes(pen, moment, 60, 0.9);
    drawAmps(pen, moment);
    drawTruss(pen, moment);
    drawBeams(pen, moment, { lamps: LAMPS, rise: -5, width: 1.5, strength: 0.6 });
    drawFlames(pen, moment);
  },
};
