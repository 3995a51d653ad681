import { mixColors } from '../../../maths/color.js';
import type { Triple } from '../../../maths/pinhole.js';
import { hashUnit, smoothNoise } from '../../../maths/random.js';
import { smoothstep, wrap } from '../../../maths/scalar.js';
import type { Moment } from '../../../show/moment.js';
import { light, moved, type Pen, solid } from './pen.js';
import { around, TURN } from './shapes.js';

export const WHITE: Triple = [1, 1, 1];

export function drawBulb(pen: Pen, at: Triple, radius: number, color: Triple, level: number): void {
  pen.dot(at, radius * 3.2, light(color, 0.45 * level), 1);
  pen.dot(at, radius, solid(mixColors(color, WHITE, 0.6 * level), 0.3 + 0.7 * level));
}

/** How far a moving light leans, from -1 to 1. `place` is where it hangs in its row, from -1 to 1. */
function sweepOf({ music, pattern }: Moment, place: number): number {
  const phase = (TURN * music.beat) / 8;
  const drift = 0.25 * smoothNoise(pattern, music.beat / 16 + place);
  const styles = [
    place * Math.sin(phase),
    Math.sin(phase + place * 1.5),
    Math.sign(place) * Math.sin(phase + Math.abs(place) * 3),
  ];
  return 0.8 * styles[pattern % styles.length] + drift;
}

export interface BeamRow {
  lamps: readonly Triple[];
  /** Up from the floor (positive) or down from a truss (negative), in metres. */
  rise: number;
  width: number;
  strength: number;
}

/** Moving lights that sweep in time. They come on from the middle outwards as the stage's light rises. */
export function drawBeams(pen: Pen, moment: Moment, { lamps, rise, width, strength }: BeamRow): void {
  const { palette, music } = moment;
  lamps.forEach((lamp, index) => {
    const place = (2 * index) / (lamps.length - 1) - 1;
    const on = smoothstep(0, 0.15, moment.light - 0.05 - 0.6 * Math.abs(place));
    if (on === 0) return;
    const color = Math.min(index, lamps.length - 1 - index) % 2 ? palette.primary : palette.secondary;
    const lean = 0.5 * sweepOf(moment, place);
    const end = moved(lamp, [Math.sin(lean), Math.sign(rise) * Math.cos(lean), 0], Math.abs(rise));
    pen.beam(lamp, end, width, light(color, on * strength * (0.8 + 0.2 * music.pulse)));
    drawBulb(pen, lamp, 0.09, color, on);
  });
}

/** Specks that drift upwards through the light and twinkle with the hats. */
export function drawMotes(pen: Pen, { seconds, music, palette }: Moment, count: number, metresPerSecond: number): void {
  for (let mote = 0; mote < count; mote++) {
    const life = wrap(hashUnit(mote, 1) + (seconds * metresPerSecond * (0.5 + hashUnit(mote, 2))) / 7);
    const angle = (hashUnit(mote, 3) - 0.5) * 3.6 + 0.04 * smoothNoise(mote, seconds / 2);
    const level = Math.sin(Math.PI * life) * (0.45 + 0.55 * (mote % 3 ? music.treble : music.hat));
    pen.dot(
      around(angle, 4.5 + 3 * hashUnit(mote, 4), 7 * life),
      0.012 + 0.02 * hashUnit(mote, 5),
      light(palette.highlight, 0.8 * level),
    );
  }
}
