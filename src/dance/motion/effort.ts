import { createBeatClock } from '../../score/beat-clock.js';
import type { Part } from '../choreography/crew.js';
import type { Move } from '../moves/move-format.js';
import { createPose, JOINT_NAMES } from '../skeleton.js';
import { cycleOf } from './cycle.js';
import { keysOf } from './part-keys.js';
import { joinParts } from './passage.js';
import { perform } from './perform.js';

const COUNT_SECONDS = 0.5;
const SAMPLES_PER_COUNT = 6;
const LEAD_IN_COUNTS = 2;

function rehearse(move: Move): number {
  const { counts } = cycleOf(move, false);
  const endBeat = counts + 2 * LEAD_IN_COUNTS;
  const clock = createBeatClock({ beats: [], bpm: 60 / COUNT_SECONDS, beatsPerBar: 4, durationSeconds: endBeat });
  const spot = [0, 0] as const;
  const part: Part = {
    ...{ name: '', move, mirrored: false, pace: 1, section: 0, from: spot, to: spot, canonCounts: 0 },
    ...{ startBeat: 0, endBeat, originBeat: LEAD_IN_COUNTS },
  };
  const keys = keysOf(part, { clock, pulse: () => 1 }, () => 1, 0);
  const passage = joinParts([keys], [], clock.secondsAt(0), clock.secondsAt(endBeat));
  const poses = [createPose(), createPose()];
  const samples = move.counts * SAMPLES_PER_COUNT;
  let [metres, squares] = [0, 0];
  for (let sample = 0; sample <= samples; sample++) {
    const [pose, before] = poses.reverse();
    perform(pose, passage, clock.secondsAt(LEAD_IN_COUNTS + sample / SAMPLES_PER_COUNT), spot, 0);
    for (let joint = 0; sample > 0 && joint < JOINT_NAMES.length; joint++) {
      const distance = pose.positions[joint].distanceTo(before.positions[joint]);
      metres += distance;
      squares += distance * distance;
    }
  }
  // Mostly the root mean square and partly the mean, so that neither a whole-body step nor one flying fist is misjudged.
  const total = samples * JOINT_NAMES.length;
  return SAMPLES_PER_COUNT * (metres / total) ** 0.25 * (squares / total) ** 0.375;
}

const known = new WeakMap<Move, number>();

/** How many metres a typical joint travels in one count of a move at full size, found by dancing it once. */
export function effortOf(move: Move): number {
  const effort = known.get(move) ?? rehearse(move);
  known.set(move, effort);
  return effort;
}
