import { smoothstep } from '../../maths/scalar.js';
import { meanOf, quantiles } from '../series.js';
import type { Bar } from './bars.js';
import { blend, distance } from './likeness.js';

/** Windows of so many bars are compared across a bar line. The short ones place a change; the long ones confirm it. */
const WINDOW_WEIGHTS = [
  [1, 0.2],
  [2, 0.25],
  [4, 0.4],
  [8, 0.15],
];
/** Repeats are looked for within this many bars, which keeps the time linear in a long mix. */
const FARTHEST_REPEAT = 128;
const PHRASE_BARS = 4;
const REPEAT_WEIGHT = 0.6;
/** Changes are measured against the song's usual ones, plus this many decibels: a steady loop has no large ones. */
const AUDIBLE_CHANGE = 0.6;

/** How much the sound differs on the two sides of each bar's start. */
function contrast(bars: readonly Bar[]): number[] {
  return bars.map((_, at) => {
    if (at === 0) return 0;
    return WINDOW_WEIGHTS.reduce((sum, [width, weight]) => {
      const before = bars.slice(Math.max(0, at - width), at);
      return sum + weight * distance(blend(before), blend(bars.slice(at, at + width)));
    }, 0);
  });
}

/** How plainly, from 0 to 1, a passage that is also heard elsewhere starts or stops at each bar. */
function repeatEdges(bars: readonly Bar[]): number[] {
  const lags = 2 * FARTHEST_REPEAT + 1;
  // The self-similarity matrix by lag: 1 where the bar that many bars away is among this one's closest.
  const closeness = bars.map((bar, at) => {
    const distances = new Float32Array(lags).map((_, lag) => {
      const other = bars[at + lag - FARTHEST_REPEAT];
      return other && other !== bar ? distance(bar, other) : Infinity;
    });
    const [near, far] = quantiles(distances.filter(Number.isFinite), 0.04, 0.3);
    return distances.map((value) => smoothstep(far + AUDIBLE_CHANGE, near, value));
  });
  return bars.map((_, at) => {
    if (at < PHRASE_BARS || at + PHRASE_BARS > bars.length) return 0;
    let changed = 0;
    let total = 1;
    for (let lag = 0; lag < lags; lag++) {
      let before = 0;
      let after = 0;
      for (let step = 0; step < PHRASE_BARS; step++) {
        before += closeness[at - 1 - step][lag] / PHRASE_BARS;
        after += closeness[at + step][lag] / PHRASE_BARS;
      }
      changed += (after - before) ** 2;
      total += after ** 2 + before ** 2;
    }
    return changed / total;
  });
}

/** How strongly each bar starts something new: about 1 for a clear change, whatever the song's dynamics. */
export function noveltyOf(bars: readonly Bar[]): number[] {
  const contrasts = contrast(bars);
  const repeats = repeatEdges(bars);
  const [clear] = quantiles(contrasts, 0.75);
  // The root keeps one huge change, such as the song's end, from making boundaries of the bars around it.
  const scores = contrasts.map(
    (value, at) => Math.sqrt(value / (clear + AUDIBLE_CHANGE)) + REPEAT_WEIGHT * repeats[at],
  );
  return scores.map((score, at) => 2 * score - meanOf(scores, Math.max(1, at - 2), at + 3));
}
