import { SHOULDER_OFFSET } from '../body/arm.js';
import type { Move } from '../moves/move-format.js';
import { BODY } from '../skeleton.js';
import { type CycleTrack, cycleOf } from './cycle.js';

/** About how far from the dancer's spot, in metres, the move can take a hand or a foot. */
export function reachOf(move: Move): number {
  const { arms, feet, hips, chest, spins } = cycleOf(move, false);
  const most = (tracks: CycleTrack[], measure: (values: readonly number[]) => number): number =>
    Math.max(...tracks.flatMap(({ keys }) => keys.map(({ values }) => measure(values))));
  const foot = most(feet, ([out, forward]) => Math.hypot(out, forward));
  // A foot that crosses the centre line takes the body with it.
  const crossing =
    0.6 *
    Math.max(
      0,
      most(feet, ([out]) => 0.1 - out),
    );
  const travel = Math.max(crossing, foot - 0.3) + most([hips], ([, , , side, , forward]) => Math.hypot(side, forward));
  const lean = 0.45 * most([chest], ([bend, , tilt]) => Math.hypot(bend, tilt));
  const hand = most(arms, ([x, , z]) => Math.hypot(x + SHOULDER_OFFSET.x, z)) + BODY.handLength / 2;
  return Math.max(foot + (spins.length > 0 ? 0.3 : 0.1), travel + lean + hand);
}

/** A foot slides where a key says so, and where a spin drags it round. */
export function hasSlide(move: Move): boolean {
  const { spin, feet, leftFoot = feet, rightFoot = feet } = move;
  return [leftFoot, rightFoot].some((keys) => {
    if (keys?.some((key) => key?.slide)) return true;
    if (!spin || !keys) return Boolean(spin);
    const step = move.counts / Math.max(keys.length, move.counts);
    const turning = Array.from({ length: move.counts / step }, (_, index) => index).filter(
      (index) => index * step > spin.from && index * step < spin.to,
    );
    return turning.some((index) => {
      const key = keys.slice(0, (index % keys.length) + 1).findLast(Boolean);
      return key?.up === 0 && Math.hypot(key.out, key.forward) > 0;
    });
  });
}
