import type { Score } from '../../src/score/score.js';
import { footing, stepsPerBar } from './feet.js';
import { mean, type Recording, topSpeed } from './measures.js';
import { type Bar, beatAlignment, dynamics } from './rhythm.js';

export interface Result {
  name: string;
  value: number;
  /** Undefined where the target does not apply to the song. */
  met?: boolean;
}

const FULL_SONG_SECONDS = 120;
/** A song has quiet and loud parts if its quietest four bars are under half its loudest four, which is 6 dB. */
const QUIET_SHARE = 0.5;
const PART_BARS = 4;

function hasContrast(bars: readonly Bar[]): boolean {
  const levels = bars.map(({ loudness }) => loudness);
  const parts = levels.slice(PART_BARS - 1).map((_, first) => mean(levels.slice(first, first + PART_BARS)));
  return Math.min(...parts) < QUIET_SHARE * Math.max(...parts);
}

/** Every measure of one dance to one song, against its target. */
export function judge(recording: Recording, score: Score, bars: readonly Bar[]): Result[] {
  const beats = score.beats.map(({ seconds }) => seconds);
  const aligned = beatAlignment(recording, beats);
  const feet = footing(recording);
  const shares = new Map<string, number>();
  for (const { name, start, end } of recording.moves) {
    shares.set(name, (shares.get(name) ?? 0) + (end - start) / score.durationSeconds);
  }
  const inTempo = Math.round(score.bpm) >= 80 && Math.round(score.bpm) <= 140;
  const isFull = score.durationSeconds >= FULL_SONG_SECONDS;
  const result = (name: string, value: number, meets: (value: number) => boolean, applies = true): Result => ({
    name,
    value,
    met: applies ? meets(value) : undefined,
  });
  return [
    result('align', aligned.score, (value) => value >= 0.7, inTempo),
    result('+sweep', aligned.aboveSweep, (value) => value >= 0.3, inTempo),
    result('peak ms', 1000 * aligned.peakSeconds, (value) => Math.abs(value) <= 35, inTempo),
    result('skate %', 100 * feet.skating, (value) => value < 1),
    result('steps', stepsPerBar(feet, bars), (value) => value >= 1),
    result('floor %', 100 * feet.grounded, (value) => value >= 80),
    result('depth cm', 100 * feet.depth, (value) => value < 1),
    result('moves', shares.size, (value) => value >= 12, isFull),
    result('most %', 100 * Math.max(shares.size ? 0 : 1, ...shares.values()), (value) => value < 20, isFull),
    result('dynamics', dynamics(recording, bars, 1), (value) => value >= 0.6, hasContrast(bars)),
    { name: 'squared', value: dynamics(recording, bars, 2) },
    result('limits', recording.brokenLimits.length, (value) => value === 0),
    result('inside', recording.intrusions.length, (value) => value === 0),
    result('top m/s', topSpeed(recording).speed, (value) => value <= 12),
  ];
}
