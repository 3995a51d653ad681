import { InputError } from '../errors.js';
import { strongestStretch } from '../score/highlight.js';
import type { Score } from '../score/score.js';
import type { Span } from '../show/show.js';
import { type FrameRange, formatTime, frameSeconds, framesBetween, framesPerSecond } from '../video/timing.js';
import type { Layout } from './layout.js';

export interface Excerpt extends FrameRange {
  /** The product chose it, to fit a platform. */
  chosen: boolean;
  loop?: Span;
}

interface Bounds {
  from?: number;
  to?: number;
}

export function checkBounds({ from = 0, to }: Bounds): void {
  if (to !== undefined && to <= from)
    throw new InputError(`--to (${formatTime(to, 2)}) must come after --from (${formatTime(from, 2)}).`);
}

export function checkWithinSong(option: string, seconds: number, { durationSeconds }: Score): void {
  if (seconds < durationSeconds) return;
  throw new InputError(
    `${option} ${formatTime(seconds, 2)} is past the end of the song, which lasts ${formatTime(durationSeconds, 2)}.`,
  );
}

/** The frames to render: those asked for, or else as much of the song's best as the target takes. */
export function excerptOf(score: Score, { rate, target, targetName }: Layout, { from, to }: Bounds): Excerpt {
  checkWithinSong('--from', from ?? 0, score);
  const [shortest, longest] = target?.secondsRange ?? [0, Number.POSITIVE_INFINITY];
  const wanted = target?.defaultSeconds ?? longest;
  let span = { start: from ?? 0, end: Math.min(to ?? (from ?? 0) + longest, score.durationSeconds) };
  const chosen = from === undefined && to === undefined && (score.durationSeconds > wanted || Boolean(target?.loops));
  if (chosen)
    span = strongestStretch(score, shortest + 0.1, wanted) ?? {
      start: 0,
      end: Math.min(wanted, score.durationSeconds),
    };
  const range = framesBetween(span.start, span.end, rate);
  const seconds = span.end - span.start;
  if (seconds < shortest || seconds > longest) {
    const allowed = seconds < shortest ? `at least ${shortest}` : `at most ${longest}`;
    throw new InputError(
      `${targetName} takes ${allowed} s, and this would last ${seconds.toFixed(1)} s. Change --from or --to.`,
    );
  }
  range.frameCount = Math.min(range.frameCount, Math.floor(longest * framesPerSecond(rate)));
  if (!target?.loops) return { ...range, chosen };
  const frameCount = Math.min(range.frameCount, Math.round(seconds * framesPerSecond(rate)));
  const loop = { start: frameSeconds(range.firstFrame, rate), end: frameSeconds(range.firstFrame + frameCount, rate) };
  return { firstFrame: range.firstFrame, frameCount, chosen, loop };
}
