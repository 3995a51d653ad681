import { wrap } from '../maths/scalar.js';
import type { Beat, Score } from '../score/score.js';

export type BeatGrid = Pick<Score, 'beats' | 'beatsPerBar' | 'bpm'>;

export type GridEdit =
  | { kind: 'halve' }
  | { kind: 'double' }
  /** Moves every beat later, or earlier if negative. */
  | { kind: 'nudge'; seconds: number }
  /** Starts each bar this many beats later, or earlier if negative. */
  | { kind: 'shiftBar'; beats: number };

/** A longer gap is a stretch without a pulse. */
export const LONGEST_PERIOD_SECONDS = 2.5;
/** Beats closer than this, 1,200 BPM, are a mistake. */
export const SHORTEST_PERIOD_SECONDS = 0.05;

/** The mean tempo of the beats that are near the median one, to a hundredth; 0 without two beats. */
export function prevailingBpm(beats: readonly Pick<Beat, 'seconds'>[]): number {
  const periods = beats.slice(1).map((beat, at) => beat.seconds - beats[at].seconds);
  const median = periods.toSorted((a, b) => a - b)[(periods.length - 1) >> 1];
  const usual = periods.filter((period) => Math.abs(period - median) <= 0.06 * median);
  if (usual.length === 0) return 0;
  return Math.round((6000 * usual.length) / usual.reduce((sum, period) => sum + period)) / 100;
}

function halved({ beats, beatsPerBar }: BeatGrid): Beat[] {
  const firstDownbeat = Math.max(
    0,
    beats.findIndex(({ barPosition }) => barPosition === 1),
  );
  return beats.flatMap((beat, at) => {
    const count = (at - firstDownbeat) / 2;
    return Number.isInteger(count) ? [{ ...beat, barPosition: wrap(count, beatsPerBar) + 1 }] : [];
  });
}

function doubled({ beats, beatsPerBar }: BeatGrid): Beat[] {
  return beats.flatMap((beat, at) => {
    const place = (half: number): number => wrap(2 * (beat.barPosition - 1) + half, beatsPerBar) + 1;
    const period = (beats[at + 1]?.seconds ?? beat.seconds) - beat.seconds;
    const onBeat = { ...beat, barPosition: place(0) };
    if (period < 2.1 * SHORTEST_PERIOD_SECONDS || period > LONGEST_PERIOD_SECONDS) return [onBeat];
    return [onBeat, { ...beat, seconds: beat.seconds + period / 2, barPosition: place(1) }];
  });
}

function edited(grid: BeatGrid, edit: GridEdit): Beat[] {
  switch (edit.kind) {
    case 'halve':
      return halved(grid);
    case 'double':
      return doubled(grid);
    case 'nudge':
      return grid.beats.map((beat) => ({ ...beat, seconds: beat.seconds + edit.seconds }));
    case 'shiftBar':
      return grid.beats.map((beat) => ({
        ...beat,
        barPosition: wrap(beat.barPosition - 1 - edit.beats, grid.beatsPerBar) + 1,
      }));
  }
}

/** A copy of a Score with its beats corrected. Sections stay where they are. */
export function editBeatGrid<Grid extends BeatGrid & Pick<Score, 'durationSeconds'>>(
  score: Grid,
  edit: GridEdit,
): Grid {
  const beats = edited(score, edit).filter(({ seconds }) => seconds >= 0 && seconds <= score.durationSeconds);
  return { ...score, beats, bpm: prevailingBpm(beats) };
}
