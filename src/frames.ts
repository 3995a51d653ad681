import { z } from 'zod';
import { InputError } from './errors.js';
import { checkWithinSong, excerptOf } from './jobs/excerpt.js';
import { type Layout, layoutOf } from './jobs/layout.js';
import {
  checkOptions,
  type RunOptions,
  runOptions,
  type ShowOptions,
  type ShowSettings,
  showOptions,
  type Time,
  timeOption,
} from './jobs/options.js';
import { designFor, gatherMaterial, hear, produce } from './jobs/production.js';
import type { Studio } from './jobs/studio.js';
import { borrowStudio } from './jobs/warm-studio.js';
import type { Score } from './score/score.js';
import type { Bitmap } from './show/models/bitmap.js';
import { checkOutput, writeWholeFile } from './system/output-file.js';
import { encodePng } from './video/png.js';
import { frameAt, frameSeconds } from './video/timing.js';

export interface Frame extends Bitmap {
  frameIndex: number;
  /** When the frame appears, which is at or just before the time that was asked for. */
  seconds: number;
  toPng(): Buffer;
}

export interface FrameOptions extends ShowOptions, RunOptions {
  at: Time;
  /** Also writes the frame here, as a PNG. */
  output?: string;
}

/** What a caller wants drawn. */
export interface FrameRequest {
  /** Files that the caller will write, checked here against the inputs before any work. */
  outputs?: string[];
  timesOf(score: Score): number[];
}

export const pngPath = z.string().regex(/\.png$/i, 'expected a name that ends in .png');
const frameOptions = showOptions.extend({ ...runOptions.shape, at: timeOption, output: pngPath.optional() });

export function stillLayout(settings: ShowSettings): Layout {
  if (new Set(settings.target).size > 1) throw new InputError('A picture has one shape. Give one --target.');
  return layoutOf(settings, settings.target?.[0]);
}

/** The frames that `render` shows at some times, one by one. */
export async function* drawFrames(
  audio: string,
  settings: ShowSettings,
  request: FrameRequest,
  studio: Studio,
  run: RunOptions,
): AsyncGenerator<Frame> {
  const layout = stillLayout(settings);
  const { width, height, rate, target } = layout;
  // The drawing process starts while the files are read; a failure of it is met again where it is needed.
  studio.backend().catch(() => {});
  const material = await gatherMaterial(audio, settings, run);
  const design = await designFor(material, layout, run);
  for (const path of request.outputs ?? []) await checkOutput(path, { ...run, inputs: material.inputs });
  const hearing = await hear(material, run);
  const times = request.timesOf(hearing.score);
  for (const seconds of times) checkWithinSong('--at', seconds, hearing.score);
  const production = produce(
    material,
    design,
    hearing,
    target?.loops ? excerptOf(hearing.score, layout, {}).loop : undefined,
  );
  for (const frameIndex of times.map((seconds) => frameAt(seconds, rate))) {
    const seconds = frameSeconds(frameIndex, rate);
    const data = await studio.drawStill(production, seconds, { signal: run.signal });
    yield { width, height, data, frameIndex, seconds, toPng: () => encodePng({ width, height, data }) };
  }
}

/** The frame that `render` shows at a time. The drawing process stays warm for a few seconds, for the next call. */
export async function renderFrame(audio: string, options: FrameOptions): Promise<Frame> {
  const { at, output, ...settings } = checkOptions(frameOptions, options);
  return borrowStudio(async (studio) => {
    const request = { outputs: output ? [output] : [], timesOf: () => [at] };
    const frame = (await drawFrames(audio, settings, request, studio, options).next()).value as Frame;
    if (output) await writeWholeFile(output, frame.toPng());
    return frame;
  });
}
