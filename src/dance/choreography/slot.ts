import type { Move } from '../moves/move-format.js';
import type { Song } from './song.js';

/** A stretch of the song, in beat numbers. */
export interface Stretch {
  startBeat: number;
  endBeat: number;
  /** Where the move's count 0 falls. It is before `startBeat` if the move is joined part-way. */
  originBeat: number;
}

/**
 * Beats to a count. `canter` fits a move in fours to a quick waltz: its counts fall on beats one and three of each bar.
 */
export type Pace = number | 'canter';

/** One move's time on the floor. */
export interface Slot extends Stretch {
  name: string;
  move: Move;
  mirrored: boolean;
  pace: Pace;
  /** The index of its section in the Score. */
  section: number;
}

/** The count of a drop move that falls on the drop. */
export const DROP_COUNT = 4;
const SLOWEST_LIVELY_BPM = 66;

export function beatOfCount({ originBeat, pace }: Pick<Slot, 'originBeat' | 'pace'>, count: number): number {
  if (pace !== 'canter') return originBeat + count * pace;
  const bars = Math.floor(count / 2);
  const within = count - 2 * bars;
  return originBeat + 3 * bars + (within < 1 ? 2 * within : 1 + within);
}

export function countOfBeat({ originBeat, pace }: Pick<Slot, 'originBeat' | 'pace'>, beat: number): number {
  if (pace !== 'canter') return (beat - originBeat) / pace;
  const bars = Math.floor((beat - originBeat) / 3);
  const within = beat - originBeat - 3 * bars;
  return 2 * bars + (within < 2 ? within / 2 : within - 1);
}

/** Half time where the tempo is too fast for the move, and double time where a lively move would drag. */
export function paceOf(move: Move, song: Song, { startBeat, endBeat }: Stretch): Pace {
  const bpm = song.bpm(startBeat, endBeat);
  if (song.triple && move.counts % 3 !== 0 && (move.cue ? bpm > 2 * SLOWEST_LIVELY_BPM : bpm > move.maxBpm)) {
    return bpm > 1.5 * move.maxBpm ? 3 : 'canter';
  }
  let pace = bpm < SLOWEST_LIVELY_BPM && move.energy > 0.5 ? 0.5 : 1;
  // Without a beat to mark, the body takes its time.
  const fastest = song.pulse(startBeat, endBeat) < 0.3 ? 75 : move.maxBpm;
  while (bpm / pace > fastest) pace *= song.triple ? 3 : 2;
  return pace;
}
