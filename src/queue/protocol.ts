// What submitters and workers tell each other. Nothing in it is a path, an address or an argument.
import { z } from 'zod';
import { MAX_AUDIO_SECONDS } from '../audio/refusals.js';
import { CONTAINERS, type Container } from '../video/containers.js';
import { ENCODERS } from '../video/encoders.js';
import type { Encoding } from '../video/encoding.js';

/** A longer video is joined by its submitter. */
export const MAX_JOINED_SEGMENTS = 1000;
/** Stands for the audio's path in a note, since that differs between machines. */
export const AUDIO_PATH_MARK = '<audio>';

export const hash = z.string().regex(/^[0-9a-f]{32}$/);
export const side = z.int().min(2).max(16_384);
export const quality = z.enum(['draft', 'standard', 'best']);
export const seconds = z
  .number()
  .min(0)
  .max(MAX_AUDIO_SECONDS + 10);

const parcel = z.strictObject({
  name: hash,
  hash,
  bytes: z
    .int()
    .min(0)
    .max(2 ** 38),
});

/** A file or some data in the store. */
export type Parcel = z.output<typeof parcel>;

const rateTerm = z.int().min(1).max(1e7);
const encoding: z.ZodType<Encoding> = z.strictObject({
  encoder: z.enum(Object.keys(ENCODERS)),
  width: side,
  height: side,
  rate: z.strictObject({ numerator: rateTerm, denominator: rateTerm }),
  quality,
  alpha: z.boolean(),
  transport: z.enum(['raw', 'png']),
  maxKilobitsPerSecond: z.int().min(1).max(1e6),
});
const range = { firstFrame: z.int().min(0).max(2e7), frameCount: z.int().min(1).max(2400) };
const tag = z.string().max(10_000).optional();

export const taskSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('cancelled') }),
  z.strictObject({ kind: z.literal('listen'), audio: parcel, bpm: z.number().optional() }),
  z.strictObject({
    kind: z.literal('segment'),
    production: parcel,
    chart: parcel,
    segment: z.strictObject({ ...range, encoding }),
    encoderFingerprint: hash,
  }),
  z.strictObject({
    kind: z.literal('sound'),
    audio: parcel,
    sound: z.strictObject({
      channelCount: z.int().min(1),
      codec: z.enum(['aac', 'opus', 'flac', 'pcm']),
      fromSeconds: seconds,
      toSeconds: seconds,
      fadeOut: z.boolean(),
      editLists: z.boolean(),
    }),
  }),
  z.strictObject({
    kind: z.literal('join'),
    segments: z
      .array(z.strictObject({ ...range, parcel }))
      .min(1)
      .max(MAX_JOINED_SEGMENTS),
    soundtrack: parcel.optional(),
    joining: z.strictObject({
      container: z.enum(Object.keys(CONTAINERS) as Container[]).exclude(['png']),
      encoding,
      editLists: z.boolean(),
      tags: z.strictObject({ title: tag, artist: tag }),
    }),
    expected: z.strictObject({ frameCount: z.int(), soundSeconds: seconds.optional() }),
    posterSeconds: seconds,
  }),
]);

export type Task = z.output<typeof taskSchema>;
export type TaskOf<Kind extends Task['kind']> = Extract<Task, { kind: Kind }>;

export const outcomeSchema = z.discriminatedUnion('state', [
  /** The parcel is named after the job. */
  z.strictObject({ state: z.literal('done'), parcel, poster: z.base64().optional() }),
  z.strictObject({ state: z.literal('missing'), names: z.array(hash) }),
  z.strictObject({ state: z.literal('cancelled') }),
]);

export type Outcome = z.output<typeof outcomeSchema>;
export type Delivery = Omit<Extract<Outcome, { state: 'done' }>, 'state'>;
