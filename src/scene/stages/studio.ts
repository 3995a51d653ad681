import { mixColors, scaleColor } from '../../maths/color.js';
import type { Triple } from '../../maths/pinhole.js';
import type { Moment } from '../../show/moment.js';
import type { Design } from './kit/drawn-stage.js';
import { light, type Pen, solid } from './kit/pen.js';
import { around, bandAt, ring, trace, waveAt } from './kit/shapes.js';

const CHART_Z = -2.6;
const BARS = 48;
const SPECTRUM_HEIGHT = 1.9;
const WAVE_Y = 2.42;

/** The chart is as wide as the picture allows, so a tall picture shows all of it too. */
function halfWidthOf({ camera: { K } }: Moment): number {
  return Math.min(4.2, (K[0][2] / K[0][0]) * 7.1);
}

/** The bars move at the pace of the pulse, being large; their caps follow the live spectrum. */
function drawSpectrum(pen: Pen, moment: Moment): void {
  const { palette, music } = moment;
  const halfWidth = halfWidthOf(moment);
  const half: Triple = [(halfWidth / BARS) * 0.68, 0, 0];
  for (let bar = 0; bar < BARS; bar++) {
    const share = (bar + 0.5) / BARS;
    const x = (2 * share - 1) * halfWidth;
    const color = mixColors(palette.primary, palette.secondary, share);
    const [held, live] = [music.pulseSpectrum, music.spectrum].map(
      (spectrum) => 0.03 + SPECTRUM_HEIGHT * bandAt(spectrum, share, 0.005) ** 1.3,
    );
    pen.panel(
      [x, 0, CHART_Z],
      half,
      held,
      solid(mixColors(palette.surface, color, 0.3)),
      solid(mixColors(palette.surface, color, 0.55 + 0.4 * moment.light)),
    );
    pen.panel([x, live + 0.04, CHART_Z], half, 0.035, solid(palette.highlight, 0.9));
  }
}

/** A plain studio with a chart of the spectrum and the waveform. */
export const STUDIO: Design = {
  colors({ palette: { background, surface }, light: lit }) {
    const haze = mixColors(background, surface, 0.55 + 0.35 * lit);
    return {
      haze,
      sky: mixColors(background, surface, 0.5 * lit),
      zenith: background,
      ground: background,
      farGround: haze,
      pool: scaleColor(surface, 0.6),
    };
  },
  draw(pen, moment) {
    const { palette, music } = moment;
    const halfWidth = halfWidthOf(moment);
    const rule = light(palette.secondary, 0.14);
    pen.reflect(0.3, 1.2, () => drawSpectrum(pen, moment));
    for (const y of [0.5, 1, 1.5, 2, WAVE_Y])
      pen.path(
        [
          [-halfWidth, y, CHART_Z],
          [halfWidth, y, CHART_Z],
        ],
        0.012,
        rule,
      );
    for (let line = -4; line <= 4; line++)
      pen.path(
        [
          [(line / 4) * halfWidth, 0, CHART_Z],
          [(line / 4) * halfWidth, 2.9, CHART_Z],
        ],
        0.012,
        rule,
      );
    drawSpectrum(pen, moment);
    pen.path(
      trace(127, (share) => [(2 * share - 1) * halfWidth, WAVE_Y + 0.36 * waveAt(music, share), CHART_Z]),
      0.032,
      solid(palette.highlight),
    );
    pen.path(
      ring(56, (angle) => around(angle, 1.1 + 0.04 * music.bass)),
      0.02,
      light(palette.primary, 0.8),
    );
  },
};
