import type { Bar } from './bars.js';

/** A wholly different chord counts as much as this many decibels in every band. */
const HARMONY_DECIBELS = 4;

function squaredDistance(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] - b[at]) * (a[at] - b[at]);
  return sum;
}

/** How unlike two bars sound, in decibels a band. */
export function distance(a: Pick<Bar, 'timbre' | 'harmony'>, b: Pick<Bar, 'timbre' | 'harmony'>): number {
  const timbre = (2 * squaredDistance(a.timbre, b.timbre)) / a.timbre.length;
  return Math.sqrt(timbre + HARMONY_DECIBELS ** 2 * squaredDistance(a.harmony, b.harmony));
}

/** The mean sound of some bars. */
export function blend(bars: readonly Bar[]): Pick<Bar, 'timbre' | 'harmony'> {
  const mean = (field: 'timbre' | 'harmony'): Float32Array => {
    const sums = new Float32Array(bars[0][field].length);
    for (const { [field]: values } of bars)
      for (let at = 0; at < sums.length; at++) sums[at] += values[at] / bars.length;
    return sums;
  };
  return { timbre: mean('timbre'), harmony: mean('harmony') };
}

/** The mean of one measure over some bars. */
export function meanOver(bars: readonly Bar[], measure: (bar: Bar) => number): number {
  return bars.reduce((sum, bar) => sum + measure(bar), 0) / bars.length;
}
