import type { Beat } from '../../score/score.js';

/** Analysis runs on mono samples at this rate, whatever the file's own. */
export const ANALYSIS_RATE = 24_000;

export interface BeatTracker {
  /** Takes the next mono samples, in chunks of any size and at any level. The array is not kept. */
  push(samples: Float32Array): void;
  /** With `bpmHint`, the tempo stays near it. */
  finish(options?: { bpmHint?: number }): { beats: Beat[]; beatsPerBar: number };
}

export function createBeatTracker(): BeatTracker {
  return { push() {}, finish: () => ({ beats: [], beatsPerBar: 4 }) };
}
