import { basename, dirname, join, resolve } from 'node:path';
import { expect, type MatcherState } from 'vitest';
import { z } from 'zod';
import { InputError } from './errors.js';
import type { Bitmap } from './show/models/bitmap.js';
import { validate } from './show/validate.js';
import { type Tolerance, toleranceOptions } from './snapshot/compare.js';
import { checkGolden } from './snapshot/golden.js';
import { goldenName } from './snapshot/golden-name.js';

export interface FrameSnapshotOptions extends Tolerance {
  /** The folder of the golden, as seen from the test file. By default `__frames__/` and the test file's name. */
  dir?: string;
}

declare module 'vitest' {
  interface Matchers<T> {
    /** Holds a frame from `renderFrame` to the golden `NAME.png`. `vitest -u` renews it. */
    toMatchFrameSnapshot(name: string, options?: FrameSnapshotOptions): void;
  }
}

const callSchema = z.object({
  name: goldenName,
  options: toleranceOptions.extend({ dir: z.string().optional() }).prefault({}),
});
const frameSchema = z
  .object({ width: z.int().min(1), height: z.int().min(1), data: z.custom<Uint8Array>(ArrayBuffer.isView) })
  .refine(({ width, height, data }) => data.byteLength === width * height * 4);

function toMatchFrameSnapshot(
  this: MatcherState,
  received: unknown,
  givenName: string,
  givenOptions?: FrameSnapshotOptions,
): { pass: boolean; message(): string } {
  if (this.isNot) throw new InputError('toMatchFrameSnapshot cannot be used with .not.');
  const frame: Bitmap | undefined = frameSchema.safeParse(received).data;
  if (!frame) throw new InputError('toMatchFrameSnapshot takes a frame, as in expect(await renderFrame(...)).');
  const { name, options } = validate(
    callSchema,
    { name: givenName, options: givenOptions },
    (field) => `In toMatchFrameSnapshot, "${field}"`,
  );
  const { testFilePath, snapshotUpdateState } = this.snapshotState;
  const folder = options.dir ?? join('__frames__', basename(testFilePath).replace(/\.\w+$/, ''));
  const { error } = checkGolden(
    resolve(dirname(testFilePath), folder, `${name}.png`),
    frame,
    snapshotUpdateState,
    options,
  );
  return { pass: !error, message: () => `${error}\nIf the frame is right, run \`vitest -u\` and commit the golden.` };
}

expect.extend({ toMatchFrameSnapshot });
