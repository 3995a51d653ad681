import { clamp, lastAtOrBefore, lerp, wrap } from '../maths/scalar.js';
import type { Beat, Score } from './score.js';

/** Musical time for the whole song. Where the Score has no beats, it keeps counting with confidence 0. */
export interface BeatClock {
  /** Every counted beat, from before time 0 to after the end. A beat's number is its index. */
  beats: Beat[];
  /** The numbers of the beats that start a bar. */
  barStarts: number[];
  /** The beat number at a time, whole on each beat and fractional between. */
  beatAt(seconds: number): number;
  secondsAt(beat: number): number;
  confidenceAt(seconds: number): number;
}

const IDLE_PERIOD_SECONDS = 0.75;
/** A gap longer than this is a stretch without a pulse, not a slow beat. */
const LONGEST_PERIOD_SECONDS = 2.5;

export function createBeatClock(score: Pick<Score, 'beats' | 'bpm' | 'beatsPerBar' | 'durationSeconds'>): BeatClock {
  const beats = countThroughGaps(score);
  const span = (index: number): number => clamp(index, 0, beats.length - 2);
  const beatAt = (seconds: number): number => {
    const index = span(lastAtOrBefore(beats.length, (at) => beats[at].seconds, seconds));
    return index + (seconds - beats[index].seconds) / (beats[index + 1].seconds - beats[index].seconds);
  };
  return {
    beats,
    barStarts: beats.flatMap((beat, index) => (beat.barPosition === 1 ? [index] : [])),
    beatAt,
    secondsAt(beat) {
      const index = span(Math.floor(beat));
      return lerp(beats[index].seconds, beats[index + 1].seconds, beat - index);
    },
    confidenceAt(seconds) {
      const beat = beatAt(seconds);
      const index = span(Math.floor(beat));
      return lerp(beats[index].confidence, beats[index + 1].confidence, clamp(beat - index));
    },
  };
}

function countThroughGaps({ beats, bpm, beatsPerBar, durationSeconds }: Parameters<typeof createBeatClock>[0]): Beat[] {
  const period = bpm > 0 ? 60 / bpm : IDLE_PERIOD_SECONDS;
  const counted = (from: Beat, steps: number, stepSeconds = period): Beat => ({
    seconds: from.seconds + steps * stepSeconds,
    barPosition: wrap(from.barPosition - 1 + steps, beatsPerBar) + 1,
    confidence: 0,
  });
  const heard = beats.length > 0 ? beats : [{ seconds: 0, barPosition: 1, confidence: 0 }];
  const all: Beat[] = [];
  for (let steps = -Math.ceil(heard[0].seconds / period) - beatsPerBar; steps < 0; steps++) {
    all.push(counted(heard[0], steps));
  }
  heard.forEach((beat, index) => {
    all.push(beat);
    const gapSeconds = (heard[index + 1]?.seconds ?? beat.seconds) - beat.seconds;
    const steps = gapSeconds > LONGEST_PERIOD_SECONDS ? Math.round(gapSeconds / period) : 1;
    for (let step = 1; step < steps; step++) all.push(counted(beat, step, gapSeconds / steps));
  });
  const last = heard[heard.length - 1];
  const closingSteps = Math.max(0, Math.ceil((durationSeconds - last.seconds) / period)) + beatsPerBar;
  for (let step = 1; step <= closingSteps; step++) all.push(counted(last, step));
  return all;
}
