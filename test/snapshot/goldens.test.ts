import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.js';
import { checkGolden } from '../../src/snapshot/golden.js';
import { encodePng } from '../../src/video/png.js';
import { song, TINY_FLAGS } from '../batch/songs.js';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { frameWith } from './frames.js';

function withGolden(content = encodePng(frameWith())) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'a.png'), content);
  return {
    check: (frame, mode = 'new', tolerance = {}) => checkGolden(join(folder, 'a.png'), frame, mode, tolerance),
    files: () => readdirSync(folder).sort(),
    pixels: (name) => new Uint8Array(PNG.sync.read(readFileSync(join(folder, name))).data),
  };
}

test('a failure leaves expected, actual and diff pictures, which a pass clears', () => {
  const { check, files, pixels } = withGolden();
  expect(check(frameWith(6))).toMatchObject({ status: 'differs', difference: 1 });
  expect(pixels('a.png')).toEqual(frameWith().data);
  expect(pixels('a.expected.png')).toEqual(frameWith().data);
  expect(pixels('a.actual.png')).toEqual(frameWith(6).data);
  expect(new Uint32Array(pixels('a.diff.png').buffer).filter((pixel) => pixel === 0xff0000ff)).toHaveLength(36);
  expect(check(frameWith(1)).status).toBe('matched');
  expect(files()).toEqual(['a.png']);
});

test('an update replaces only a golden that differs', () => {
  const { check, pixels } = withGolden();
  expect(check(frameWith(1), 'all').status).toBe('matched');
  expect(pixels('a.png')).toEqual(frameWith().data);
  expect(check(frameWith(6), 'all').status).toBe('updated');
  expect(pixels('a.png')).toEqual(frameWith(6).data);
});

test('another size, a change of opacity alone, or one pixel with no tolerance, fails', () => {
  const { check } = withGolden();
  expect(check(frameWith(0, 18, 32)).error).toMatch(/is 18x32, but the golden .* is 32x18/);
  const clear = frameWith().data.map((value, at) => (at % 4 === 3 ? 0 : value));
  expect(check({ ...frameWith(), data: clear }).status).toBe('differs');
  expect(check(frameWith(1), 'new', { tolerance: 0 }).status).toBe('differs');
});

test('a damaged golden is named as such, and an update mends it', () => {
  expect(() => withGolden('version https://git-lfs.github.com/spec/v1').check(frameWith())).toThrow(/git lfs pull/);
  const whole = encodePng(frameWith());
  fc.assert(
    fc.property(fc.nat(whole.length - 13), (length) => {
      const { check } = withGolden(whole.subarray(0, length));
      expect(() => check(frameWith())).toThrow(InputError);
      expect(check(frameWith(), 'all').status).toBe('updated');
    }),
  );
});

test('the command fails without goldens in CI, writes them elsewhere, and holds frames to them', async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'My Song.wav'), song());
  const run = (CI, ...more) =>
    runCli(['snapshot', 'My Song.wav', '--at', '0,0:00.5', '--dir', 'g', ...TINY_FLAGS, ...more], { cwd, env: { CI } });
  const files = () => readdirSync(join(cwd, 'g')).sort();
  const goldens = ['My Song-0.000s.png', 'My Song-0.500s.png'];

  expect(await run('true')).toMatchObject({ status: 1, stderr: expect.stringMatching(/no golden/) });
  expect(files()).toEqual(['My Song-0.000s.actual.png', 'My Song-0.500s.actual.png']);
  expect((await run('')).status).toBe(0);
  expect(files()).toEqual(goldens);
  expect((await run('true', '--preset', 'confetti')).status).toBe(1);
  expect(files()).toHaveLength(8);
  const { status, stdout } = await run('true', '--preset', 'confetti', '--update', '--json');
  expect([status, ...JSON.parse(stdout).frames.map((frame) => frame.status)]).toEqual([0, 'updated', 'updated']);
  expect(files()).toEqual(goldens);
});
