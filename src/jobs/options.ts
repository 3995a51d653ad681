import { z } from 'zod';
import type { PresetChoice } from '../assets/preset-file.js';
import type { Size } from '../maths/pinhole.js';
import type { Quality } from '../scene/painter.js';
import { validate } from '../show/validate.js';
import type { OutputRules } from '../system/output-file.js';
import { CODECS } from '../video/containers.js';
import { HARDWARE, type Hardware } from '../video/encoders.js';
import type { Transport } from '../video/encoding.js';
import { TARGET_NAMES, type TargetName } from '../video/targets.js';
import { framesPerSecond, parseFrameRate, parseTime } from '../video/timing.js';
import type { Progress } from './progress.js';

/** Seconds, or text such as `1:05` or `1:02:03.5`. */
export type Time = number | string;

/** What decides the picture. Each option means what the command line's does. */
export interface ShowOptions extends PresetChoice {
  seed?: number;
  /** `WIDTHxHEIGHT`. */
  size?: string;
  /** A number, or a fraction such as `30000/1001`. */
  fps?: number | string;
  quality?: Quality;
  target?: TargetName | readonly TargetName[];
  alpha?: boolean;
  bpm?: number;
  beats?: string;
  title?: string;
  artist?: string;
  cover?: string;
  lyrics?: string;
  font?: string;
  character?: string | readonly string[];
  mesh?: string;
}

export interface VideoOptions extends ShowOptions {
  from?: Time;
  to?: Time;
  codec?: (typeof CODECS)[number];
  encoder?: Hardware | 'software';
  transport?: Transport;
}

/** How a call is run and watched. None of it changes the result. */
export interface RunOptions extends Pick<OutputRules, 'force' | 'confirmReplace'> {
  /** How many processes draw. By default one per core, as far as memory allows. */
  jobs?: number;
  /** Stops the work; the call then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Told of things that are not errors, such as a damaged file that was decoded all the same. */
  onNote?(note: string): void;
}

const MIN_SIDE = 16;
const MAX_SIDE = 8192;
const MAX_PIXELS = 8192 * 4320;
const MAX_FPS = 240;

export function isWithinSizeLimits({ width, height }: Size): boolean {
  return Math.min(width, height) >= MIN_SIDE && Math.max(width, height) <= MAX_SIDE && width * height <= MAX_PIXELS;
}

function parsed<T>(parse: (text: string) => T | undefined, expected: string): z.ZodType<T, string | number> {
  return z.union([z.string(), z.number()], { error: `expected ${expected}` }).transform((input, context) => {
    const value = parse(String(input));
    if (value === undefined) context.issues.push({ code: 'custom', input, message: `expected ${expected}` });
    return value as T;
  });
}

export const timeOption = parsed(
  (text) => parseTime(/^[\d.]+e-\d+$/.test(text) ? Number(text).toFixed(9) : text),
  'a time such as 12.5, 1:05 or 1:02:03.5',
);

const size = parsed((text) => {
  const [width, height] = (/^(\d+)\s*[x×]\s*(\d+)$/i.exec(text.trim()) ?? []).slice(1).map(Number);
  return isWithinSizeLimits({ width, height }) ? { width, height } : undefined;
}, `WIDTHxHEIGHT, from ${MIN_SIDE}x${MIN_SIDE} up to 8K (8192x4320)`);

const fps = parsed((text) => {
  const rate = parseFrameRate(text);
  return rate && framesPerSecond(rate) >= 1 && framesPerSecond(rate) <= MAX_FPS ? rate : undefined;
}, `a rate from 1 to ${MAX_FPS}, such as 30, 29.97 or 30000/1001`);

const lowerCase = (value: unknown): unknown => (typeof value === 'string' ? value.trim().toLowerCase() : value);
const oneOf = <const Names extends readonly string[]>(names: Names) => z.preprocess(lowerCase, z.enum(names));
const listOf = (value: unknown): unknown => (typeof value === 'string' ? [value] : value);
const path = z.string().min(1, 'expected a path');
const callback = z.custom((value) => typeof value === 'function', 'expected a function');

export const showOptions = z
  .strictObject({
    preset: z.union([path, z.record(z.string(), z.unknown())]),
    set: z.preprocess(listOf, z.array(z.string())),
    seed: z
      .int()
      .min(0)
      .max(2 ** 32 - 1),
    size,
    fps,
    quality: oneOf(['draft', 'standard', 'best']),
    target: z.preprocess(
      (value) => [value].flat().flatMap((names) => (typeof names === 'string' ? names.split(',') : names)),
      z.array(oneOf(TARGET_NAMES)),
    ),
    alpha: z.boolean(),
    bpm: z.number().min(30).max(300),
    beats: path,
    title: z.string(),
    artist: z.string(),
    cover: path,
    lyrics: path,
    font: path,
    character: z.preprocess(listOf, z.array(path)),
    mesh: path,
  })
  .partial();

export const videoOptions = showOptions
  .extend({
    from: timeOption,
    to: timeOption,
    codec: oneOf(CODECS),
    encoder: oneOf([...HARDWARE, 'software']),
    transport: oneOf(['raw', 'png']),
  })
  .partial();

export const runOptions = z
  .strictObject({
    jobs: z.int().min(1).max(256),
    force: z.boolean(),
    signal: z.instanceof(AbortSignal),
    confirmReplace: callback,
    onProgress: callback,
    onNote: callback,
  })
  .partial();

/** Options after checking: sizes, rates and times are numbers. */
export type ShowSettings = z.output<typeof showOptions>;
export type VideoSettings = z.output<typeof videoOptions>;

export const DEFAULT_SEED = 1;

type Defaulted = Pick<ShowSettings, 'seed' | 'quality' | 'alpha'>;

/** The schemas leave these unset, so that a track's own options can be laid over a batch's. */
export function withDefaults({
  seed = DEFAULT_SEED,
  quality = 'standard',
  alpha = false,
}: Defaulted): Required<Defaulted> {
  return { seed, quality, alpha };
}

export function checkOptions<Schema extends z.ZodType>(schema: Schema, options: unknown): z.output<Schema> {
  return validate(schema, options ?? {}, (name) =>
    !name
      ? 'The argument with the options'
      : `The option --${name.replace(/\.\d+$/, '').replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`,
  );
}
