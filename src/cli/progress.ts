import { SingleBar } from 'cli-progress';
import type { Progress } from '../jobs/progress.js';
import { clamp } from '../maths/scalar.js';
import { formatTime } from '../video/timing.js';
import type { ReportFlags } from './options.js';
import { type TerminalHooks, terminalHooks } from './terminal.js';

export const LOG_EVERY_MILLISECONDS = 10_000;

/** A bar that gives way to other output when cleared, and comes back with the next `show`. */
export function createBar(): { show(share: number, text: string): void; clear(): void } {
  const bar = new SingleBar({
    format: '{bar} {percentage}% {text}',
    barsize: clamp((process.stderr.columns || 80) - 52, 4, 28),
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    linewrap: true,
  });
  return {
    show(share, text) {
      if (!bar.isActive) bar.start(1, share, { text });
      bar.update(share, { text });
    },
    clear: () => bar.stop(),
  };
}

/** Empty until there is an estimate. */
export function paceOf({ fps, etaSeconds }: { fps: number; etaSeconds?: number }): string {
  return etaSeconds === undefined ? '' : `, ${fps.toFixed(1)} fps, ETA ${formatTime(etaSeconds, 0)}`;
}

function describe(progress: Progress): [share: number, text: string] {
  if (progress.stage === 'listen') return [0, 'listening'];
  if (progress.stage === 'join') return [1, 'joining'];
  if (progress.stage === 'download') {
    return [
      progress.receivedBytes / (progress.totalBytes || Number.POSITIVE_INFINITY),
      `downloading, ${(progress.receivedBytes / 1e6).toFixed(1)} MB`,
    ];
  }
  const { framesDone, frameCount } = progress;
  return [framesDone / frameCount, `${framesDone}/${frameCount} frames${paceOf(progress)}`];
}

/** Runs a library call with progress on standard error: a bar on a terminal, and a line now and then elsewhere. */
export async function withProgress<T>(
  { quiet }: ReportFlags,
  call: (hooks: TerminalHooks & { onProgress(progress: Progress): void }) => Promise<T>,
): Promise<T> {
  const hooks = terminalHooks({ quiet });
  const bar = createBar();
  let logged = { stage: '', at: 0 };
  function onProgress(progress: Progress): void {
    if (quiet) return;
    const [share, text] = describe(progress);
    if (process.stderr.isTTY) {
      bar.show(share, text);
    } else if (progress.stage !== logged.stage || performance.now() - logged.at > LOG_EVERY_MILLISECONDS) {
      logged = { stage: progress.stage, at: performance.now() };
      console.error(`swagmusic: ${text}`);
    }
  }
  const { confirmReplace } = hooks;
  try {
    return await call({
      ...hooks,
      onProgress,
      onNote: (note) => {
        bar.clear();
        hooks.onNote(note);
      },
      confirmReplace:
        confirmReplace &&
        ((path) => {
          bar.clear();
          return confirmReplace(path);
        }),
    });
  } finally {
    bar.clear();
  }
}
