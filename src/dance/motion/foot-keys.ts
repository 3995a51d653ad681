import { lerp, wrap } from '../../maths/scalar.js';
import type { BeatClock } from '../../score/beat-clock.js';
import { OUTWARD, type Side } from '../body/kinematics.js';
import type { Part } from '../choreography/crew.js';
import { beatOfCount } from '../choreography/slot.js';
import type { Cycle } from './cycle.js';
import { BALL_AHEAD, type FootKey } from './footwork.js';
import { momentsOf } from './moments.js';

/** Where a foot goes on the stage during a part. Quiet music takes shorter steps. */
export function footKeys(part: Part, cycle: Cycle, side: Side, clock: BeatClock, size: number): FootKey[] {
  const stride = lerp(size, 1, 0.4);
  const { keys: facings } = cycle.facing;
  let walked = 0;
  let before: readonly number[] = [];
  return momentsOf(part, cycle.feet[side], cycle.counts, clock).map(({ key, count, opens, seconds, gapSeconds }) => {
    const facingIndex = Math.floor(((count - part.canonCounts) * facings.length) / cycle.counts + 1e-6);
    const [facing] = facings[wrap(facingIndex, facings.length)].values;
    const [out, forward, up, turn, heel, knee] = key.values;
    // A spin turns about the spot, so the foot that it stands on must be exactly there.
    const x = OUTWARD[side] * (cycle.spins.length > 0 ? out : lerp(0.15, out, stride));
    const [z, cos, sin] = [forward * stride, Math.cos(facing), Math.sin(facing)];
    // On the way to a new spot, a foot gains ground only when the move lifts it anyway.
    if (key.values.some((value, channel) => value !== before[channel])) {
      walked = (beatOfCount(part, count) - part.startBeat) / (part.endBeat - part.startBeat);
    }
    before = key.values;
    const placed = [
      lerp(part.from[0], part.to[0], walked) + x * cos + z * sin,
      lerp(part.from[1], part.to[1], walked) + z * cos - x * sin + BALL_AHEAD,
      up * stride,
      facing + OUTWARD[side] * turn,
      heel,
      knee,
    ];
    const slide = key.contact && !opens;
    return { seconds, values: placed, travelSeconds: gapSeconds, slide, opens, facing };
  });
}
