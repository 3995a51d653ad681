import type { Entries, TrackResult } from './manifest.js';
import type { OrderDesk } from './orders.js';

export type BatchProgress =
  | { stage: 'check'; tracksDone: number; trackCount: number }
  /** A video's fate is settled. Those that checking settles are told before anything is rendered. */
  | { stage: 'track'; track: TrackResult }
  | RenderProgress;

export interface RenderProgress {
  stage: 'render';
  /** Of the videos that were not up to date. */
  videosDone: number;
  videoCount: number;
  /** From 0 to 1, by length. */
  share: number;
  /** Frames drawn a second, so far. */
  fps: number;
  /** Missing until there is a rate to go by. */
  etaSeconds?: number;
}

/** What the steps of one run share. */
export interface Session {
  folder: string;
  /** The manifest as the run found it. */
  entries: Entries;
  desk: OrderDesk;
  force?: boolean;
  dryRun?: boolean;
  signal?: AbortSignal;
  onProgress(progress: BatchProgress): void;
  onNote?(note: string): void;
}
