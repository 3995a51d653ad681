import { clamp, lastAtOrBefore } from '../../maths/scalar.js';
import { type Curve, splineArrival, springArrival } from '../body/spring.js';
import type { Move } from '../moves/move-format.js';

/** `touch` does not overshoot, and `passing` flows through keys that come between the counts. */
export type Feel = Move['feel'] | 'touch' | 'passing';

/** A pose that some channels reach at a given time. */
export interface Key {
  seconds: number;
  values: readonly number[];
  /** How long the journey to it should take. */
  travelSeconds: number;
  feel: Feel;
}

/** A key with its journey worked out. */
export interface Journey extends Key {
  change: number[];
  curve: Curve;
  start: number;
  /** By now this journey, and every one before it, is over. */
  settled: number;
}

/** Journeys are cut to this, so that a key is felt no more than a few seconds away. */
export const LONGEST_TRAVEL_SECONDS = 1.3;

const CURVES: Record<Feel, Curve> = {
  springy: springArrival(1.9, 0.07),
  sharp: springArrival(2.3, 0),
  touch: springArrival(5, 0.1),
  smooth: splineArrival(0.18),
  passing: splineArrival(0.5),
};

/**
 * Works out the journey to each key after the first. `secondsPerUnit` is the least time that a change of 1 in each
 * channel may take: a journey that would be too fast for a body starts earlier.
 */
export function planJourneys(keys: readonly Key[], secondsPerUnit: readonly number[]): Journey[] {
  let settled = Number.NEGATIVE_INFINITY;
  return keys.map(({ seconds, values, travelSeconds: wanted, feel }, index) => {
    const before = keys[Math.max(0, index - 1)].values;
    const change = values.map((value, channel) => value - before[channel]);
    const least = Math.sqrt(secondsPerUnit.reduce((sum, unit, channel) => sum + (unit * change[channel]) ** 2, 0));
    const travelSeconds = clamp(wanted, least, LONGEST_TRAVEL_SECONDS);
    const curve = CURVES[feel];
    const start = seconds + curve.start * travelSeconds;
    if (index > 0) settled = Math.max(settled, seconds + curve.end * travelSeconds);
    return { seconds, values, travelSeconds, feel, change, curve, start, settled };
  });
}

/** Springs are linear, so the pose is the last settled key plus a share of each journey under way. */
export function sampleTrack(journeys: readonly Journey[], seconds: number, result: Float64Array): Float64Array {
  const settled = lastAtOrBefore(journeys.length, (index) => journeys[index].settled, seconds);
  const { values } = journeys[settled];
  for (let channel = 0; channel < result.length; channel++) result[channel] = values[channel];
  for (let index = settled + 1; index < journeys.length; index++) {
    const journey = journeys[index];
    if (journey.seconds > seconds + 2 * LONGEST_TRAVEL_SECONDS) break;
    if (journey.start >= seconds) continue;
    const share = journey.curve.at((seconds - journey.seconds) / journey.travelSeconds);
    for (let channel = 0; channel < result.length; channel++) result[channel] += share * journey.change[channel];
  }
  return result;
}
