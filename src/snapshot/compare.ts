import pixelmatch from 'pixelmatch';
import { z } from 'zod';
import type { Bitmap } from '../show/models/bitmap.js';

/** How far a frame may stray from its golden. With both at 0, no pixel may change. */
export interface Tolerance {
  /** The colour distance up to which two pixels count as the same; black to white is 1. */
  threshold?: number;
  /** The share of pixels that may differ within any one small square. */
  tolerance?: number;
}

export interface Comparison {
  matches: boolean;
  /** The share of pixels that differ in the worst square. */
  difference: number;
}

const share = z.number().min(0).max(1).optional();
export const toleranceOptions = z.strictObject({ threshold: share, tolerance: share });

const DEFAULT_THRESHOLD = 0.03;
const DEFAULT_TOLERANCE = 0.2;
/** A square is about the size of a dancer's hand in a wide shot, at any resolution. */
const SQUARES_ALONG_SHORT_SIDE = 40;
const LEAST_SQUARE_PIXELS = 6;

/** pixelmatch reads four bytes at a time, which needs them aligned. */
const aligned = ({ data }: Bitmap): Uint8Array => (data.byteOffset % 4 ? new Uint8Array(data) : data);

/**
 * GL back ends disagree on stray pixels along edges all over a frame, whereas a real change is dense somewhere. So
 * the worst small square decides, not the total. `diff`, if given, is filled with a picture of what differs.
 */
export function compareFrames(
  expected: Bitmap,
  actual: Bitmap,
  { threshold = DEFAULT_THRESHOLD, tolerance = DEFAULT_TOLERANCE }: Tolerance = {},
  diff?: Uint8Array,
): Comparison {
  const { width, height } = actual;
  const shortSide = Math.min(width, height);
  const windowSize = Math.min(
    shortSide,
    Math.max(LEAST_SQUARE_PIXELS, Math.round(shortSide / SQUARES_ALONG_SHORT_SIDE)),
  );
  const options = { threshold, windowSize, includeAA: true, alpha: 0.25 };
  const difference = pixelmatch(aligned(expected), aligned(actual), diff, width, height, options) / windowSize ** 2;
  return { matches: difference <= tolerance, difference };
}
