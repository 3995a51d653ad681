import { hashUnit } from '../../../maths/random.js';
import { clamp, wrap } from '../../../maths/scalar.js';
import { SPECTRUM_BANDS } from '../../../score/score.js';
import type { Moment } from '../../../show/moment.js';

export const BANDS = 16;
export const BREEZES = 4;
export const TWINKLES = 4;
export const SHOWERS = 16;

/** All that moves or blinks in a room follows one of these numbers. A kind with several takes the ones after it too. */
export const LEVEL = {
  full: 0,
  bass: 1,
  snare: 2,
  breath: 3,
  sunset: 4,
  breeze: 5,
  twinkle: 5 + BREEZES,
  band: 5 + BREEZES + TWINKLES,
  rain: 5 + BREEZES + TWINKLES + BANDS,
};
export const LEVEL_COUNT = LEVEL.rain + SHOWERS;

export function readLevels({ seconds, music }: Moment, durationSeconds: number, levels: Float32Array): void {
  levels[LEVEL.full] = 1;
  levels[LEVEL.bass] = Math.max(music.kick, 0.7 * music.bass);
  levels[LEVEL.snare] = music.snare;
  levels[LEVEL.breath] = Math.sin(seconds * 1.7);
  levels[LEVEL.sunset] = clamp(seconds / durationSeconds);
  for (let at = 0; at < BREEZES; at++)
    levels[LEVEL.breeze + at] = Math.sin(Math.PI * (music.pulseCount / 2 + at * 0.4));
  for (let at = 0; at < TWINKLES; at++)
    levels[LEVEL.twinkle + at] = 0.92 + 0.16 * Math.cos((2 * Math.PI * (music.pulseCount - at)) / TWINKLES);
  const merged = SPECTRUM_BANDS / BANDS;
  for (let band = 0; band < BANDS; band++) {
    let sum = 0;
    for (let at = 0; at < merged; at++) sum += music.spectrum[band * merged + at];
    levels[LEVEL.band + band] = Math.min(1, (1.1 * sum) / merged);
  }
  for (let at = 0; at < SHOWERS; at++)
    levels[LEVEL.rain + at] = wrap(seconds * (0.8 + 0.6 * hashUnit(at, 1)) + at * 0.37);
}
