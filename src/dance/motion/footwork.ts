import { clamp, lerp, smoothstep } from '../../maths/scalar.js';
import { SIDES } from '../body/kinematics.js';
import { FOOT } from '../body/leg.js';
import type { Key } from './track.js';

export interface FootKey {
  seconds: number;
  values: readonly number[];
  travelSeconds: number;
  slide: boolean;
  /** The first key of a move: the way to it was not written by anyone. */
  opens: boolean;
  /** Where the whole dancer faces. */
  facing: number;
}

/** A foot's way from one key to the next. Between steps the foot is exactly still. */
export interface Step {
  start: number;
  end: number;
  from: readonly number[];
  to: readonly number[];
  /** How high the foot arcs on the way; 0 if it slides or stays. */
  lift: number;
  slide: boolean;
  opens: boolean;
}

/** How far the balls of the feet are ahead of the pelvis. */
export const BALL_AHEAD = 0.11;
const LONGEST_STEP_SECONDS = 0.6;
/** How much of the way from between the feet to over the standing foot the weight goes. */
const WEIGHT_SHIFT = 0.4;

function stepsOf(keys: readonly FootKey[]): Step[] {
  return keys.map(({ seconds, values: to, travelSeconds, slide, opens }, index) => {
    const before = keys[Math.max(0, index - 1)];
    const from = before.values;
    const distance = Math.hypot(to[FOOT.x] - from[FOOT.x], to[FOOT.z] - from[FOOT.z]);
    const arc = distance < 1e-6 || slide ? 0 : Math.min(0.11, 0.045 + 0.14 * distance);
    const lift = Math.min(arc, Math.max(0.06, arc - 0.4 * Math.max(from[FOOT.up], to[FOOT.up])));
    const start = Math.max(before.seconds, seconds - Math.min(travelSeconds, slide ? 2 : LONGEST_STEP_SECONDS));
    return { start, end: seconds, from, to, lift, slide, opens };
  });
}

const leavesFloor = (step: Step): boolean => step.lift > 0 || step.to[FOOT.up] > 0;

/** Where a change of move needs both feet, they go one after the other, the airborne one first. */
export function planSteps(keys: readonly FootKey[][]): Step[][] {
  const [left, right] = keys.map(stepsOf);
  const rightOpenings = right.filter((step) => step.opens);
  for (const step of left.filter(({ opens }) => opens)) {
    const other = rightOpenings.find(({ end }) => end === step.end);
    if (!other || !leavesFloor(step) || !leavesFloor(other)) continue;
    const urgency = ({ from, to }: Step): number => from[FOOT.up] - to[FOOT.up];
    const [first, second] = urgency(step) >= urgency(other) ? [step, other] : [other, step];
    first.end = lerp(first.start, first.end, 0.62);
    second.start = lerp(second.start, second.end, 0.4);
  }
  return [left, right];
}

function stepAt(steps: readonly Step[], seconds: number): Step {
  let index = 0;
  while (index + 1 < steps.length && steps[index].end <= seconds) index++;
  return steps[index];
}

/** The foot rises before it travels and has stopped travelling before it lands, so it never skates. */
export function sampleFoot(steps: readonly Step[], seconds: number, result: Float64Array): Float64Array {
  const { start, end, from, to, lift, slide } = stepAt(steps, seconds);
  const share = seconds >= end ? 1 : seconds <= start ? 0 : (seconds - start) / (end - start);
  const eased = smoothstep(0, 1, share);
  const travelled = slide ? lerp(share, eased, 0.5) : smoothstep(0.1, 0.9, share);
  for (let channel = 0; channel < result.length; channel++) {
    result[channel] = lerp(from[channel], to[channel], channel <= FOOT.z ? travelled : eased);
  }
  if (lift === 0 && from[FOOT.up] === 0 && to[FOOT.up] === 0) {
    // One heel is down before the other comes up.
    const rises = Math.abs(to[FOOT.heel]) > Math.abs(from[FOOT.heel]);
    result[FOOT.heel] = lerp(from[FOOT.heel], to[FOOT.heel], smoothstep(rises ? 0.4 : 0, rises ? 1 : 0.55, share));
  }
  const arc = Math.sin(Math.PI * share);
  result[FOOT.up] += lift * arc;
  result[FOOT.heel] += 2.5 * lift * arc * (1 - share);
  return result;
}

const feet = SIDES.map(() => new Float64Array(FOOT.up + 1));

/**
 * Keys for the point that the pelvis is over (x, z, facing): between the feet, and towards the standing foot whenever
 * the other is in the air or is the next to lift.
 */
export function weightKeys(keys: readonly FootKey[][], steps: readonly Step[][]): Key[] {
  const moments = [...keys[0], ...keys[1]]
    .sort((a, b) => a.seconds - b.seconds)
    .filter((key, index, all) => key.seconds !== all[index - 1]?.seconds);
  return moments.map(({ seconds, travelSeconds, facing }) => {
    const [left, right] = SIDES.map((side) => {
      const next = stepAt(steps[side], seconds + 1e-6);
      const raised = sampleFoot(steps[side], seconds, feet[side])[FOOT.up] > 0.02;
      return raised ? 2 : Number(next.start < seconds + 0.1 && next.end > seconds && leavesFloor(next));
    });
    // A quick step is over before the body could fall, and needs less.
    const toRight = 0.5 + 0.5 * WEIGHT_SHIFT * clamp(travelSeconds / 0.55) * (left - right);
    const x = lerp(feet[0][FOOT.x], feet[1][FOOT.x], toRight) - BALL_AHEAD * Math.sin(facing);
    const z = lerp(feet[0][FOOT.z], feet[1][FOOT.z], toRight) - BALL_AHEAD * Math.cos(facing);
    return { seconds, values: [x, z, facing], travelSeconds, feel: 'smooth' };
  });
}
