import type { Beat } from '../../score/score.js';
import { SAMPLE_RATE } from './bands.js';
import { createEvidenceStream, type Evidence } from './evidence.js';
import { readBeats } from './read-beats.js';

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
      return readBeats(evidence, bpmHint);
    },
  };
}
