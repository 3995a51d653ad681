import type { Score } from '../score/score.js';
import { findAccents } from './accents.js';
import { createAttackMeter } from './attacks.js';
import { prevailingBpm } from './beat-grid.js';
import { ANALYSIS_RATE, createBeatTracker } from './beats/beat-tracker.js';
import type { GivenBeat } from './beats-file.js';
import { hasBarPositions, placeInBars } from './given-beats.js';
import { audibility, levelTone } from './levelling.js';
import { findSections } from './sections/sections.js';
import { createToneMeter } from './tone.js';

export interface Listener {
  /** Takes the next mono samples at ANALYSIS_RATE. The array is not kept. */
  push(samples: Float32Array): void;
  finish(): Score;
}

/** Turns streamed samples into a Score. `given` beats take the place of the tracker's. */
export function createListener({ bpm, given }: { bpm?: number; given?: readonly GivenBeat[] } = {}): Listener {
  const toneMeter = createToneMeter();
  const attackMeter = createAttackMeter();
  const tracker = given && hasBarPositions(given) ? undefined : createBeatTracker();
  let sampleCount = 0;
  return {
    push(samples) {
      sampleCount += samples.length;
      toneMeter.push(samples);
      attackMeter.push(samples);
      tracker?.push(samples);
    },
    finish() {
      const durationSeconds = sampleCount / ANALYSIS_RATE;
      const isWithin = ({ seconds }: { seconds: number }): boolean => seconds >= 0 && seconds <= durationSeconds;
      const tone = toneMeter.finish();
      const audible = audibility(tone);
      const accents = findAccents(attackMeter.finish(), audible);
      const bpmHint = (given ? prevailingBpm(given) : bpm) || undefined;
      const heard = tracker?.finish({ bpmHint }) ?? { beats: [], beatsPerBar: 4 };
      const bars = given ? placeInBars(given, heard, accents.onset) : heard;
      // Rounded as a beats file rounds them, so that one that is read back changes nothing.
      const beats = bars.beats.map((beat) => ({ ...beat, seconds: Number(beat.seconds.toFixed(4)) })).filter(isWithin);
      const grid = { beats, beatsPerBar: bars.beatsPerBar, bpm: prevailingBpm(beats) };
      const score = { durationSeconds, ...grid, accents, ...levelTone(tone, audible) };
      return { ...score, sections: findSections(score, tone, audible) };
    },
  };
}
