import { SingleBar } from 'cli-progress';
import type { BatchProgress, TrackResult } from '../batch.js';
import { formatTime } from '../video/timing.js';
import type { ReportFlags } from './options.js';
import { terminalHooks } from './terminal.js';

const LOG_EVERY_MILLISECONDS = 10_000;

function describe(progress: Exclude<BatchProgress, { stage: 'track' }>): [share: number, text: string] {
  if (progress.stage === 'check') {
    return [
      progress.tracksDone / progress.trackCount,
      `checking, ${progress.tracksDone}/${progress.trackCount} tracks`,
    ];
  }
  const { share, videosDone, videoCount, fps, etaSeconds } = progress;
  const pace = etaSeconds === undefined ? '' : `, ${fps.toFixed(1)} fps, ETA ${formatTime(etaSeconds, 0)}`;
  return [share, `${videosDone}/${videoCount} videos${pace}`];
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
  const bar = new SingleBar({
    format: '{bar} {percentage}% {text}',
    barsize: 28,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    linewrap: true,
  });
  let loggedAt = performance.now();
  function say(text: string): void {
    bar.stop();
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
      if (!bar.isActive) bar.start(1, share, { text });
      bar.update(share, { text });
    } else if (performance.now() - loggedAt > LOG_EVERY_MILLISECONDS) {
      loggedAt = performance.now();
      say(`${Math.floor(share * 100)}%, ${text}`);
    }
  }
  try {
    return await call({ signal, onProgress, onNote: (note) => quiet || say(note) });
  } finally {
    bar.stop();
  }
}
