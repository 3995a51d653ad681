// The data that travels in parcels.
import { z } from 'zod';
import type { Hearing } from '../audio/listen.js';
import type { Production } from '../jobs/drawer-protocol.js';
import type { Chart, Score } from '../score/score.js';
import { presetSchema } from '../show/preset.js';
import type { Assets } from '../show/show.js';
import { hash, quality, seconds, side } from './protocol.js';

const WORD = /^#?[\w-]{0,32}$/;
const MAX_DEPTH = 12;

/** Numbers, flags and single words, in plain containers. Wherever one of them is put, it cannot be code or a path. */
function isInert(value: unknown, depth = 0): boolean {
  if (typeof value === 'string') return WORD.test(value);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return true;
  if (depth > MAX_DEPTH || !(Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype)) return false;
  return Object.entries(value).every(
    ([key, item]) => WORD.test(key) && !(key in Object.prototype) && isInert(item, depth + 1),
  );
}

const inert = <T>(): z.ZodType<T> => z.custom<T>((value) => isInert(value), 'expected only numbers and single words');
const share = z.number().min(0).max(1);

export const chartSchema: z.ZodType<Chart> = z.strictObject({
  firstHop: z.int().min(0),
  spectrum: z.instanceof(Uint8Array),
  waveform: z.instanceof(Int8Array),
});

const score = z
  .object({ durationSeconds: seconds, chart: chartSchema })
  .catchall(inert()) as z.ZodType as z.ZodType<Score>;

/** The credits are the only free text, and are not drawn: their pictures are. */
const text = z.object({ title: z.string(), artist: z.string() }).catchall(inert());
const assets = z.object({ text: text.optional() }).catchall(inert()) as z.ZodType as z.ZodType<Assets>;

export const productionSchema: z.ZodType<Production> = z.strictObject({
  key: hash,
  quality,
  show: z.strictObject({
    score,
    preset: presetSchema,
    seed: z.int().min(0),
    assets,
    width: side,
    height: side,
    safeArea: z.strictObject({ top: share, right: share, bottom: share, left: share }),
    transparent: z.boolean(),
    loop: z.strictObject({ start: seconds, end: seconds }).optional(),
  }),
});

/** There is no hearing for audio that a worker refuses. */
export const listenedSchema: z.ZodType<{ hearing?: Hearing; notes: string[] }> = z.strictObject({
  hearing: z.strictObject({ score, contentHash: hash, channelCount: z.int().min(1) }).optional(),
  notes: z.array(z.string().max(1000)),
});
