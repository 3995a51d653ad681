import { InputError } from '../errors.js';
import { createBeatClock } from '../score/beat-clock.js';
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

const ROUNDING_SECONDS = 1e-6;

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
    `${option} ${formatTime(seconds, 2)} is at or past the end of the song, which lasts ${formatTime(durationSeconds, 2)}.`,
  );
}

/** The end of as many whole bars as fit in `longestSeconds` from `start`; a bar too long for that is cut. */
function wholeBarsFrom(score: Score, start: number, longestSeconds: number): number {
  const { beatAt, secondsAt } = createBeatClock(score);
  const beats = beatAt(Math.min(start + longestSeconds, score.durationSeconds)) - beatAt(start);
  return secondsAt(beatAt(start) + (beats - (beats % score.beatsPerBar) || beats));
}

/** The frames to render: those asked for, or else as much of the song's best as the target takes. */
export function excerptOf(score: Score, { rate, target, targetName }: Layout, { from, to }: Bounds): Excerpt {
  checkWithinSong('--from', from ?? 0, score);
  const [shortest, longest] = target?.secondsRange ?? [0, Number.POSITIVE_INFINITY];
  const wanted = target?.defaultSeconds ?? longest;
  const chosen = from === undefined && to === undefined && (score.durationSeconds > wanted || Boolean(target?.loops));
  const start = from ?? 0;
  const asked = {
    start,
    end: Math.min(to ?? (target?.loops ? wholeBarsFrom(score, start, wanted) : start + wanted), score.durationSeconds),
  };
  const span = (chosen && strongestStretch(score, shortest + 0.1, wanted)) || asked;
  const range = framesBetween(span.start, span.end, rate);
  const seconds = span.end - span.start;
  if (seconds < shortest - ROUNDING_SECONDS || seconds > longest + ROUNDING_SECONDS) {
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
