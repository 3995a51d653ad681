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
import { type Claim, checkOutputs, writeWholeFile } from './system/output-file.js';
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
  outputs: string[];
  timesOf(score: Score): number[];
}

export interface Drawing {
  /** One for each of the request's outputs. */
  claims: Claim[];
  /** Each is drawn when it is asked for. */
  frames: AsyncGenerator<Frame>;
}

export const pngPath = z.string().regex(/\.png$/i, 'expected a name that ends in .png');
const frameOptions = showOptions.extend({ ...runOptions.shape, at: timeOption, output: pngPath.optional() });

export function stillLayout(settings: ShowSettings): Layout {
  if (new Set(settings.target).size > 1) throw new InputError('A picture has one shape. Give one --target.');
  return layoutOf(settings, settings.target?.[0]);
}

/** The frames that `render` shows at some times. */
export async function drawFrames(
  audio: string,
  settings: ShowSettings,
  request: FrameRequest,
  studio: Studio,
  run: RunOptions,
): Promise<Drawing> {
  const layout = stillLayout(settings);
  const { width, height, rate, target } = layout;
  studio.warmUp();
  const material = await gatherMaterial(audio, settings, run);
  const design = await designFor(material, layout, run);
  const claims = await checkOutputs(request.outputs, { ...run, inputs: material.inputs });
  const hearing = await hear(material, run);
  const times = request.timesOf(hearing.score);
  for (const seconds of times) checkWithinSong('--at', seconds, hearing.score);
  const production = produce(
    material,
    design,
    hearing,
    target?.loops ? excerptOf(hearing.score, layout, {}).loop : undefined,
  );
  async function* frames(): AsyncGenerator<Frame> {
    for (const frameIndex of times.map((seconds) => frameAt(seconds, rate))) {
      const seconds = frameSeconds(frameIndex, rate);
      const data = await studio.drawStill(production, seconds, { signal: run.signal });
      yield { width, height, data, frameIndex, seconds, toPng: () => encodePng({ width, height, data }) };
    }
  }
  return { claims, frames: frames() };
}

/** The frame that `render` shows at a time. The drawing process stays warm for a few seconds, for the next call. */
export async function renderFrame(audio: string, options: FrameOptions): Promise<Frame> {
  const { at, output, ...settings } = checkOptions(frameOptions, options);
  return borrowStudio(async (studio) => {
    const request = { outputs: output ? [output] : [], timesOf: () => [at] };
    const { claims, frames } = await drawFrames(audio, settings, request, studio, options);
    const frame = (await frames.next()).value as Frame;
    for (const claim of claims) await writeWholeFile(claim, frame.toPng());
    return frame;
  });
}
