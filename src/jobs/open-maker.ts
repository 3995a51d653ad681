import { z } from 'zod';
import type { Size } from '../maths/pinhole.js';
import { defaultJobs } from '../system/capacity.js';
import type { RunOptions } from './options.js';
import { createStudio, type SegmentMaker } from './studio.js';

/** Where the drawing is done. */
export type MakerOptions = object;

export const makerOptions = z.strictObject({});

/** `size` is that of the largest picture to be drawn. */
export async function openMaker(options: MakerOptions & RunOptions, size: Size): Promise<SegmentMaker> {
  return createStudio(options.jobs ?? defaultJobs(size));
}
