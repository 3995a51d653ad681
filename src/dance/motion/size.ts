import { clamp, lerp } from '../../maths/scalar.js';
import { beatOfCount, DROP_COUNT, type Slot } from '../choreography/slot.js';
import type { Song } from '../choreography/song.js';
import { HALF_TIME_BPM } from '../moves/move-format.js';
import { effortOf } from './effort.js';
import type { Sizing } from './part-keys.js';

/** A typical joint's speed at 120 BPM, in metres a second, in the quietest and the loudest music. */
const [QUIET_SPEED, LOUD_SPEED] = [0.16, 0.98];
/** What is left of a move's speed at size 0: feet still step and hands still meet. */
const FIXED_SHARE = 0.2;
const [SMALLEST, LARGEST] = [0.25, 1.6];

/** Sizes a move so that the body's speed follows the music's loudness, whichever move it is. */
export function sizingOf(slot: Slot, song: Song): Sizing {
  const { startBeat, endBeat, move } = slot;
  if (move.cue === 'drop') {
    // The wind-up belongs to the music before the drop, until the last count.
    const launch = beatOfCount(slot, DROP_COUNT - 1);
    return (_, toBeat) => (toBeat > launch ? 1 : lerp(SMALLEST, 1, song.drive(startBeat, launch)));
  }
  if (move.cue && move.cue !== 'opening') return () => 1;
  const bpm = song.bpm(startBeat, endBeat);
  const tempoShare = bpm > HALF_TIME_BPM ? 1 : clamp(bpm / 120, 0.6, 1.1);
  const countsPerSecond = bpm / 60 / (beatOfCount({ originBeat: 0, pace: slot.pace }, 2) / 2);
  const fullSpeed = Math.max(0.01, effortOf(move) * countsPerSecond);
  return (fromBeat, toBeat) => {
    const drive = song.drive(Math.max(startBeat, fromBeat), Math.min(endBeat, toBeat));
    const share = (tempoShare * lerp(QUIET_SPEED, LOUD_SPEED, drive)) / fullSpeed;
    // A small move is still larger in loud music than in quiet, and a big one keeps its shape unless it is very fast.
    const least = Math.max(SMALLEST, 0.88 * (drive * Math.min(1, 2.05 / countsPerSecond)) ** 2);
    return clamp((share - FIXED_SHARE) / (1 - FIXED_SHARE), least, lerp(0.55, LARGEST, drive * drive));
  };
}
