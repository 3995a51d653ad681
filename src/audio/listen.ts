import type { Score } from '../score/score.js';

export interface ListenOptions {
  /** A tempo hint. */
  bpm?: number;
  /** A file of beats to use in place of the tracker's. */
  beats?: string;
  signal?: AbortSignal;
  /** Told about things that are not errors, such as a damaged file that was decoded all the same. */
  onNote?: (note: string) => void;
}

export interface Hearing {
  score: Score;
  /** A hash of the audio file's bytes. */
  contentHash: string;
  channelCount: number;
}

/** Analyses an audio file, or finds its Score in the cache. Throws InputError, naming the cause, for a bad file. */
export async function listen(_audioPath: string, _options: ListenOptions = {}): Promise<Hearing> {
  throw new Error('not written yet');
}
