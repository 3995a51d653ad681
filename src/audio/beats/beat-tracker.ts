import type { Beat } from '../../score/score.js';
import { FRAMES_PER_SECOND, SAMPLE_RATE } from './bands.js';
import { countBars } from './bars.js';
import { findBeatFrames } from './beat-path.js';
import { createEvidenceStream, type Evidence } from './evidence.js';

/** Analysis runs on mono samples at this rate, whatever the file's own. */
export const ANALYSIS_RATE = SAMPLE_RATE;

export interface BeatTracker {
  /** Takes the next mono samples, in chunks of any size and at any level. The array is not kept. */
  push(samples: Float32Array): void;
  /** With `bpmHint`, the tempo stays near it. */
  finish(options?: { bpmHint?: number }): { beats: Beat[]; beatsPerBar: number };
}

export function createBeatTracker(): BeatTracker {
  const stream = createEvidenceStream();
  let evidence: Evidence | undefined;
  return {
    push: stream.push,
    finish({ bpmHint } = {}) {
      evidence ??= stream.end();
      const { beat, downbeat, pulse } = evidence;
      const path = findBeatFrames(beat, bpmHint);
      const isHeard = (frame: number): boolean => beat[frame] > 0.2;
      const frames = path.slice(path.findIndex(isHeard), path.findLastIndex(isHeard) + 1);
      const { positions, beatsPerBar } = countBars(frames.map((frame) => downbeat[frame]));
      const beats = frames.map((frame, index) => ({
        seconds: frame / FRAMES_PER_SECOND,
        barPosition: positions[index],
        confidence: pulse[frame],
      }));
      return { beats, beatsPerBar };
    },
  };
}
