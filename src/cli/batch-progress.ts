import type { BatchProgress, TrackResult } from '../batch.js';
import type { ReportFlags } from './options.js';
import { createBar, LOG_EVERY_MILLISECONDS, paceOf } from './progress.js';
import { terminalHooks } from './terminal.js';

function describe(progress: Exclude<BatchProgress, { stage: 'track' }>): [share: number, text: string] {
  if (progress.stage === 'check') {
    return [
      progress.tracksDone / progress.trackCount,
      `checking, ${progress.tracksDone}/${progress.trackCount} tracks`,
    ];
  }
  const { share, videosDone, videoCount } = progress;
  return [share, `${videosDone}/${videoCount} videos${paceOf(progress)}`];
}

/** Runs a batch with a line for each finished video, under a bar on a terminal. Failures are told even when quiet. */
export async function withBatchProgress<T>(
  { quiet }: ReportFlags,
  call: (hooks: {
    signal: AbortSignal;
    onNote(note: string): void;
    onProgress(progress: BatchProgress): void;
  }) => Promise<T>,
): Promise<T> {
  const { signal } = terminalHooks();
  const bar = createBar();
  let loggedAt = performance.now();
  function say(text: string): void {
    bar.clear();
    // Names come from lists and tags, and must not steer the terminal.
    console.error(`swagmusic: ${text.replace(/\p{Cc}/gu, ' ')}`);
  }
  function tell({ status, output, error }: TrackResult): void {
    if (status === 'failed') say(`failed ${output}: ${error}`);
    else if (status === 'rendered' && !quiet) say(`rendered ${output}`);
  }
  function onProgress(progress: BatchProgress): void {
    if (progress.stage === 'track') tell(progress.track);
    else if (!quiet) show(...describe(progress));
  }
  function show(share: number, text: string): void {
    if (process.stderr.isTTY) {
      bar.show(share, text);
    } else if (performance.now() - loggedAt > LOG_EVERY_MILLISECONDS) {
      loggedAt = performance.now();
      say(`${Math.floor(share * 100)}%, ${text}`);
    }
  }
  try {
    return await call({ signal, onProgress, onNote: (note) => quiet || say(note) });
  } finally {
    bar.clear();
  }
}
