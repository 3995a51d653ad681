import { z } from 'zod';
import { InputError } from './errors.js';
import type { RunOptions } from './jobs/options.js';
import { createStudio, type SegmentMaker } from './jobs/studio.js';
import type { Size } from './maths/pinhole.js';
import { defaultJobs } from './system/capacity.js';

/** Where the drawing is done. */
export interface MakerOptions {
  /** A `redis://` or `rediss://` URL. The workers on it draw, and this machine does not. */
  redis?: string;
  /** A folder or an `s3://bucket/prefix` that the workers share. Without it, files travel through Redis. */
  store?: string;
}

// Their form is checked where they are opened, since a message from here would quote a password.
export const makerOptions = z.strictObject({ redis: z.string(), store: z.string().min(1) }).partial();

/** `size` is that of the largest picture to be drawn. A studio is already warming up. */
export async function openMaker(options: MakerOptions & RunOptions, size: Size): Promise<SegmentMaker> {
  const { redis, store, jobs } = options;
  if (redis !== undefined) return (await import('./queue/submit/maker.js')).openQueueMaker({ ...options, redis });
  if (store !== undefined) throw new InputError('--store is for a queue. Add --redis, or leave it out.');
  const studio = createStudio(jobs ?? defaultJobs(size));
  studio.warmUp();
  return studio;
}
