import { SIDES } from '../body/kinematics.js';
import type { Impulse } from '../body/spring.js';
import type { Flourish } from './flourishes.js';
import { planSteps, type Step, weightKeys } from './footwork.js';
import type { PartKeys } from './part-keys.js';
import { type Journey, type Key, planJourneys } from './track.js';

/** Everything that moves one dancer during one slot. */
export interface Passage {
  weight: Journey[];
  hips: Journey[];
  chest: Journey[];
  head: Journey[];
  bounce: Journey[];
  arms: Journey[][];
  steps: Step[][];
  flourishes: Flourish[];
  hits: Impulse[];
  earImpulses: Impulse[];
}

/** No key is felt further than this from its own time. */
export const INFLUENCE_SECONDS = 3;

/** The least seconds that a change of one metre or radian may take, channel by channel. */
const SPEED_LIMITS = {
  weight: [0.6, 0.6, 0.35],
  hips: [0.1, 0.15, 0.1, 0.6, 0.6, 0.6],
  chest: [0.36, 0.3, 0.36],
  head: [0.1, 0.1, 0.1],
  arms: [0.5, 0.5, 0.5, 0, 0.1],
};

/** A journey leaves the ears behind as it starts and throws them forward as it stops. */
function earImpulses(journeys: readonly Journey[], effect: (change: number[]) => number[]): Impulse[] {
  return journeys.flatMap(({ seconds, travelSeconds, change }) => {
    const peaks = effect(change).map((peak) => (0.2 * peak) / Math.max(0.2, travelSeconds));
    if (peaks.every((peak) => Math.abs(peak) < 1e-3)) return [];
    return [
      { seconds: seconds - 0.85 * travelSeconds, peaks: peaks.map((peak) => -peak) },
      { seconds: seconds - 0.15 * travelSeconds, peaks },
    ];
  });
}

/** Joins the keys of consecutive parts, keeping what bears on the time from `start` to `end`. */
export function joinParts(parts: readonly PartKeys[], hits: Impulse[], start: number, end: number): Passage {
  function around<Timed extends { seconds: number }>(keysOf: (part: PartKeys) => Timed[]): Timed[] {
    const keys = parts.flatMap(keysOf);
    const first = keys.findLastIndex(({ seconds }) => seconds < start - INFLUENCE_SECONDS);
    const last = keys.findIndex(({ seconds }) => seconds > end + INFLUENCE_SECONDS);
    return keys.slice(Math.max(0, first), last < 0 ? undefined : last + 1);
  }
  const journeys = (keysOf: (part: PartKeys) => Key[], limits: number[]): Journey[] =>
    planJourneys(around(keysOf), limits);
  const feet = SIDES.map((side) => around((part) => part.feet[side]));
  const steps = planSteps(feet);
  const weight = planJourneys(weightKeys(feet, steps), SPEED_LIMITS.weight);
  const hips = journeys((part) => part.hips, SPEED_LIMITS.hips);
  const chest = journeys((part) => part.chest, SPEED_LIMITS.chest);
  const head = journeys((part) => part.head, SPEED_LIMITS.head);
  const bounce = journeys((part) => part.bounce, []);
  const flourishes = parts.flatMap((part) => part.flourishes);
  const turnsEars = ([bend, , tilt]: number[]): number[] => [bend, -tilt, 0];
  return {
    weight,
    hips,
    chest,
    head,
    bounce,
    arms: SIDES.map((side) => journeys((part) => part.arms[side], SPEED_LIMITS.arms)),
    steps,
    flourishes,
    hits,
    earImpulses: [
      ...earImpulses(chest, turnsEars),
      ...earImpulses(head, turnsEars),
      ...earImpulses(hips, ([, , , side, up]) => [-up, -side, -2 * up]),
      ...earImpulses(bounce, ([down]) => [1.5 * down, 0, 1.5 * down]),
      ...flourishes.map(({ end: landing, height }) => ({ seconds: landing, peaks: [height, 0, height] })),
    ]
      .filter(({ seconds }) => seconds > start - INFLUENCE_SECONDS / 2 && seconds < end)
      .sort((a, b) => a.seconds - b.seconds),
  };
}
