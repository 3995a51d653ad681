import type { Quality } from '../scene/painter.js';
import { sliceChart } from '../score/chart.js';
import { CHART_REACH_SECONDS } from '../score/music.js';
import type { Chart } from '../score/score.js';
import type { Show } from '../show/show.js';
import type { Encoding } from '../video/encoding.js';
import { type FrameRange, frameSeconds } from '../video/timing.js';

/** A show as it is handed to those who draw it. */
export interface Production {
  /** A hash of all that the frames depend on. */
  key: string;
  show: Show;
  quality: Quality;
}

/** One unit of work: some frames of a production, and how to encode them. */
export interface Segment extends FrameRange {
  encoding: Encoding;
}

export type Task = { kind: 'segment'; segment: Segment; path: string } | { kind: 'still'; seconds: number };

export type ToDrawer =
  /** The first message: make a GL context in this environment. */
  | { type: 'open'; environment: NodeJS.ProcessEnv }
  /** `production` comes only when it differs from the last one, and without its chart. */
  | { type: 'task'; task: Task; chart: Chart; production?: Production }
  | { type: 'cancel' };

export type FromDrawer =
  | { type: 'frame' }
  | { type: 'done'; pixels?: Uint8Array }
  | { type: 'failed'; message: string; code?: string; stack?: string };

/** The part of the chart that a task reads. */
export function chartFor({ score, loop }: Show, task: Task): Chart {
  const earlier = loop ? loop.end - loop.start : 0;
  const around = (from: number, to: number): Chart =>
    sliceChart(score.chart, from - earlier - CHART_REACH_SECONDS, to + CHART_REACH_SECONDS);
  if (task.kind === 'still') return around(task.seconds, task.seconds);
  const { firstFrame, frameCount, encoding } = task.segment;
  return around(frameSeconds(firstFrame, encoding.rate), frameSeconds(firstFrame + frameCount, encoding.rate));
}

/** A production that is small whatever the song's length. */
export function withoutChart(production: Production): Production {
  const { show } = production;
  return { ...production, show: { ...show, score: { ...show.score, chart: sliceChart(show.score.chart, 0, 0) } } };
}
