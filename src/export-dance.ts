import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { z } from 'zod';
import { createDance, type DancedMove } from './dance/dance.js';
import { InputError } from './errors.js';
import { motionBvh } from './export/bvh.js';
import { motionJson } from './export/json.js';
import { type Motion, movesOf } from './export/motion.js';
import { checkBounds, checkWithinSong } from './jobs/excerpt.js';
import {
  checkOptions,
  type RunOptions,
  runOptions,
  type VideoOptions,
  videoOptions,
  withDefaults,
} from './jobs/options.js';
import { gatherMaterial, hear } from './jobs/production.js';
import { checkOutput, writeWhole } from './system/output-file.js';
import { framesBetween, framesPerSecond } from './video/timing.js';

export interface DanceOptions
  extends Pick<VideoOptions, 'preset' | 'set' | 'seed' | 'fps' | 'bpm' | 'beats' | 'from' | 'to'>,
    Omit<RunOptions, 'jobs'> {
  /** A .json, .bvh or .glb file. */
  output: string;
}

export interface ExportedDance {
  path: string;
  fps: number;
  frameCount: number;
  /** How many dancers the file holds. */
  dancerCount: number;
  moves: DancedMove[];
}

interface Format {
  encode(motion: Motion): AsyncIterable<string> | Promise<Uint8Array>;
  mostDancers: number;
  /** The most frames, counted once for each dancer. Text is streamed; a GLB is put together in memory. */
  mostPoses: number;
}

const FORMATS: Record<string, Format> = {
  '.json': { encode: motionJson, mostDancers: 8, mostPoses: 25e6 },
  '.bvh': { encode: motionBvh, mostDancers: 1, mostPoses: 25e6 },
  '.glb': {
    encode: async (motion) => (await import('./export/glb.js')).motionGlb(motion),
    mostDancers: 8,
    mostPoses: 600_000,
  },
};
const DEFAULT_RATE = { numerator: 60, denominator: 1 };

const danceOptions = videoOptions
  .pick({ preset: true, set: true, seed: true, fps: true, bpm: true, beats: true, from: true, to: true })
  .extend({
    ...runOptions.omit({ jobs: true }).shape,
    output: z.string().regex(/[^/\\]\.(json|bvh|glb)$/i, 'expected a name that ends in .json, .bvh or .glb'),
  });

/** Writes the dance that `render` shows, as a motion file. */
export async function exportDance(audio: string, options: DanceOptions): Promise<ExportedDance> {
  const { output, from = 0, to, fps: rate = DEFAULT_RATE, ...settings } = checkOptions(danceOptions, options);
  checkBounds({ from, to });
  const format = FORMATS[extname(output).toLowerCase()];
  const material = await gatherMaterial(audio, settings, options);
  const claim = await checkOutput(output, { ...options, inputs: material.inputs });
  const { score } = await hear(material, options);
  checkWithinSong('--from', from, score);
  const range = framesBetween(from, Math.min(to ?? score.durationSeconds, score.durationSeconds), rate);
  const dance = createDance(score, material.preset.dance, withDefaults(settings).seed);
  const dancerCount = Math.min(dance.dancerCount, format.mostDancers);
  if (range.frameCount * dancerCount > format.mostPoses) {
    throw new InputError(
      `Cannot write ${output}: ${range.frameCount} frames of ${dancerCount} dancers are over the limit of ` +
        `${format.mostPoses} poses. Lower --fps, or export a part with --from and --to.`,
    );
  }
  const motion = { ...range, dance, rate, preset: material.preset, signal: options.signal };
  await writeWhole(claim, async (partial) => writeFile(partial, await format.encode(motion)));
  return {
    path: output,
    fps: framesPerSecond(rate),
    frameCount: range.frameCount,
    dancerCount,
    moves: movesOf(motion),
  };
}
