import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { PNG } from 'pngjs';
import { InputError, JobError } from '../errors.js';
import type { Bitmap } from '../show/models/bitmap.js';
import { explainFileError } from '../system/file-errors.js';
import { partialPathIn } from '../system/output-file.js';
import { encodePng } from '../video/png.js';
import { type Comparison, compareFrames, type Tolerance } from './compare.js';

/** Which goldens may be written, in Vitest's words. */
export type UpdateMode = 'all' | 'new' | 'none';

export interface GoldenResult {
  path: string;
  status: 'matched' | 'written' | 'updated' | 'differs' | 'missing';
  /** The share of pixels that differ in the worst square, if there was a golden of the same size. */
  difference?: number;
  /** For `differs` and `missing`: what is wrong, and which pictures to look at. */
  error?: string;
}

const PNG_SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');
const RED = new Uint8Array([255, 0, 0, 255]);

export function failurePaths(goldenPath: string): Record<'expected' | 'actual' | 'diff', string> {
  const beside = (role: string): string => goldenPath.replace(/\.png$/, `.${role}.png`);
  return { expected: beside('expected'), actual: beside('actual'), diff: beside('diff') };
}

function write(path: string, png: Uint8Array): void {
  const partial = partialPathIn(dirname(path));
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(partial, png);
    renameSync(partial, path);
  } catch (cause) {
    if (existsSync(partial)) rmSync(partial);
    throw new JobError(`Cannot write ${path}: ${explainFileError(cause)}.`, { cause });
  }
}

/** Decodes only a golden of the frame's size, so that none can take more memory than the frame does. */
function readGolden(path: string, frame: Bitmap): { png: Buffer; size: string; bitmap?: Bitmap } | InputError {
  try {
    const png = readFileSync(path);
    if (png.toString('latin1', 0, 64).startsWith('version https://git-lfs')) {
      return new InputError(`The golden ${path} is a Git LFS pointer. Run \`git lfs pull\`.`);
    }
    if (!png.subarray(0, PNG_SIGNATURE.length).equals(PNG_SIGNATURE)) throw new Error('it is not a PNG');
    const size = `${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`;
    return { png, size, bitmap: size === `${frame.width}x${frame.height}` ? PNG.sync.read(png) : undefined };
  } catch (cause) {
    return new InputError(`Cannot read the golden ${path}: ${explainFileError(cause)}. Restore or update it.`, {
      cause,
    });
  }
}

/** Holds a frame to its golden. It is synchronous, so that a test cannot pass by forgetting to wait for it. */
export function checkGolden(path: string, frame: Bitmap, mode: UpdateMode, tolerance: Tolerance): GoldenResult {
  const pictures = failurePaths(path);
  for (const picture of Object.values(pictures)) if (existsSync(picture)) rmSync(picture);
  if (!existsSync(path)) {
    write(mode === 'none' ? pictures.actual : path, encodePng(frame));
    if (mode !== 'none') return { path, status: 'written' };
    return {
      path,
      status: 'missing',
      error: `There is no golden ${path}, and CI writes none. See ${pictures.actual}.`,
    };
  }
  const golden = readGolden(path, frame);
  const bitmap = golden instanceof InputError ? undefined : golden.bitmap;
  const { matches, difference } = bitmap ? compareFrames(bitmap, frame, tolerance) : ({} as Partial<Comparison>);
  if (matches) return { path, status: 'matched', difference };
  if (mode === 'all') {
    write(path, encodePng(frame));
    return { path, status: 'updated', difference };
  }
  if (golden instanceof InputError) throw golden;
  const diff = Buffer.alloc(frame.data.length, RED);
  if (bitmap) compareFrames(bitmap, frame, tolerance, diff);
  write(pictures.expected, golden.png);
  write(pictures.actual, encodePng(frame));
  write(pictures.diff, encodePng({ width: frame.width, height: frame.height, data: diff }));
  const fault =
    difference === undefined
      ? `is ${frame.width}x${frame.height}, but the golden ${path} is ${golden.size}`
      : `differs from the golden ${path}, by ${Math.ceil(difference * 100)}% in the worst square`;
  return { path, status: 'differs', difference, error: `The frame ${fault}. See ${pictures.diff}.` };
}
