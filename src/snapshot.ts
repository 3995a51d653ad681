import { join } from 'node:path';
import { z } from 'zod';
import { safeStem } from './audio/links/link.js';
import { stemOf } from './batch/tags.js';
import { drawFrames } from './frames.js';
import {
  checkOptions,
  type RunOptions,
  runOptions,
  type ShowOptions,
  showOptions,
  type Time,
  timeOption,
} from './jobs/options.js';
import { borrowStudio } from './jobs/warm-studio.js';
import { type Tolerance, toleranceOptions } from './snapshot/compare.js';
import { checkGolden, failurePaths, type GoldenResult } from './snapshot/golden.js';
import { goldenName } from './snapshot/golden-name.js';

export interface SnapshotOptions extends ShowOptions, Tolerance, Pick<RunOptions, 'signal' | 'onProgress' | 'onNote'> {
  /** Times, as a list or as text with commas. */
  at: Time | readonly Time[];
  /** The folder of the goldens. */
  dir: string;
  /** What the goldens' names start with. By default the song's name. */
  name?: string;
  /** Replaces the goldens that differ, and writes those that are missing. */
  update?: boolean;
  /** A missing golden fails instead of being written. By default, whether the variable `CI` is set. */
  ci?: boolean;
}

export interface SnapshotResult {
  passed: boolean;
  /** In the order of `at`. */
  frames: (GoldenResult & { seconds: number })[];
}

const MAX_FRAMES = 1000;

const snapshotOptions = showOptions.extend({
  ...runOptions.pick({ signal: true, onProgress: true, onNote: true }).shape,
  ...toleranceOptions.shape,
  at: z.preprocess(
    (value) => [value].flat().flatMap((time) => (typeof time === 'string' ? time.split(',') : time)),
    z.array(timeOption).min(1).max(MAX_FRAMES),
  ),
  dir: z.string().min(1, 'expected a folder'),
  name: goldenName.optional(),
  update: z.boolean().optional(),
  ci: z.boolean().optional(),
});

const isCi = (): boolean => !/^(|0|false)$/i.test(process.env.CI ?? '');

/** Holds the frames that `render` shows at some times to their goldens. A frame that differs does not reject. */
export async function snapshot(audio: string, options: SnapshotOptions): Promise<SnapshotResult> {
  const {
    at,
    dir,
    name,
    update,
    ci = isCi(),
    threshold,
    tolerance,
    ...settings
  } = checkOptions(snapshotOptions, options);
  const stem = name ?? safeStem(stemOf(String(audio)).normalize());
  // Only the song and the time name a golden: any other change is one that it should catch.
  const times = new Map(at.map((seconds) => [join(dir, `${stem}-${seconds.toFixed(3)}s.png`), seconds]));
  const paths = [...times.keys()];
  const request = {
    outputs: paths.flatMap((path) => [path, ...Object.values(failurePaths(path))]),
    timesOf: () => [...times.values()],
  };
  const mode = update ? 'all' : ci ? 'none' : 'new';
  const frames: SnapshotResult['frames'] = [];
  await borrowStudio(async (studio) => {
    const drawing = await drawFrames(audio, settings, request, studio, { ...options, force: true });
    for await (const frame of drawing.frames) {
      const result = checkGolden(paths[frames.length], frame, mode, { threshold, tolerance });
      frames.push({ seconds: frame.seconds, ...result });
    }
  });
  return { passed: frames.every(({ error }) => !error), frames };
}
