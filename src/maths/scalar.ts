export function clamp(value: number, low = 0, high = 1): number {
  return Math.min(high, Math.max(low, value));
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Eases from 0 at `start` to 1 at `end`; `end` may be the smaller. */
export function smoothstep(start: number, end: number, value: number): number {
  const share = clamp((value - start) / (end - start));
  return share * share * (3 - 2 * share);
}

/** The remainder with the sign of `period`, so that cycles go on unbroken below zero. */
export function wrap(value: number, period = 1): number {
  return value - Math.floor(value / period) * period;
}

/** The last index below `count` whose key is at most `value`, or -1. Keys must ascend. */
export function lastAtOrBefore(count: number, keyAt: (index: number) => number, value: number): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyAt(middle) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Which of some stretches, laid end to end, holds `value`. The first also holds all that comes before it. */
export function stretchIndexAt<T>(stretches: readonly T[], startOf: (stretch: T) => number, value: number): number {
  const index = lastAtOrBefore(stretches.length, (at) => startOf(stretches[at]), value);
  return Math.max(0, index);
}

export function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}
