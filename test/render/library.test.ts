import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { analyze, InputError, render, renderSheet } from '../../src/index.js';
import { cpuQuota, jobsWithin } from '../../src/system/capacity.js';
import { clickSong } from '../support/media.js';
import { scratchFolder } from '../support/scratch.js';

const song = clickSong(6);
const small = { size: '64x36', fps: 10 };

test('progress counts every frame once, through each stage', async () => {
  const events = [];
  const { outputs } = await render(song, {
    ...small,
    output: join(scratchFolder(), 'out.mp4'),
    onProgress: (event) => events.push(event),
  });
  expect([...new Set(events.map(({ stage }) => stage))]).toEqual(['listen', 'draw', 'join']);
  expect(events.filter(({ stage }) => stage === 'draw').map(({ framesDone }) => framesDone)).toEqual([
    ...Array(61).keys(),
  ]);
  expect(outputs).toMatchObject([{ width: 64, height: 36, fps: 10, frameCount: 60, durationSeconds: 6 }]);
});

test("an abort rejects with the signal's reason and leaves no output", async () => {
  const [folder, controller, reason] = [scratchFolder(), new AbortController(), new Error('enough')];
  const onProgress = ({ framesDone }) => framesDone === 5 && controller.abort(reason);
  await expect(
    render(song, { ...small, output: join(folder, 'out.mp4'), signal: controller.signal, onProgress }),
  ).rejects.toBe(reason);
  expect(readdirSync(folder)).toEqual([]);
});

test('a run of several targets, stopped in the last, goes on without drawing the first again', async () => {
  const [folder, controller] = [scratchFolder(), new AbortController()];
  const options = { size: '36x36', fps: 2, target: ['square', 'youtube'], output: join(folder, 'out.mp4') };
  let begun = 0;
  const onProgress = ({ framesDone }) => framesDone === 0 && ++begun === 2 && controller.abort();
  await expect(render(song, { ...options, signal: controller.signal, onProgress })).rejects.toThrow(/aborted/);
  expect(readdirSync(folder)).toEqual([]);
  expect((await render(song, options)).outputs.map(({ resumedFrames }) => resumedFrames)).toEqual([12, 0]);
});

test('a misspelt option is a typed error with a suggestion', async () => {
  const error = await render(song, { presett: 'classic' }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/presett does not exist. Did you mean "preset"/);
});

test('a missing argument is named', async () => {
  await expect(renderSheet(song)).rejects.toThrow(/--output/);
  await expect(analyze(Buffer.from('abc'))).rejects.toThrow(InputError);
});

test('a contact sheet spreads its frames evenly over the stretch', async () => {
  const output = join(scratchFolder(), 'sheet.png');
  const { times } = await renderSheet(song, { ...small, output, count: 4, columns: 2, from: 1, to: 5 });
  expect(times).toEqual([1.5, 2.5, 3.5, 4.5]);
  expect(PNG.sync.read(readFileSync(output))).toMatchObject({ width: 140, height: 124 });
});

test("the number of jobs respects a container's limits", () => {
  const quota = (files) => cpuQuota((path) => files[path] ?? '');
  expect(
    quota({
      '/proc/self/cgroup': '0::/a/b',
      '/sys/fs/cgroup/a/b/cpu.max': 'max 100000',
      '/sys/fs/cgroup/a/cpu.max': '150000 100000',
    }),
  ).toBe(1.5);
  expect(
    quota({ '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '400000', '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000' }),
  ).toBe(4);
  expect(quota({ '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '-1', '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000' })).toBe(
    Number.POSITIVE_INFINITY,
  );
  const [hd, uhd, gigabyte] = [{ width: 1920, height: 1080 }, { width: 3840, height: 2160 }, 2 ** 30];
  expect([
    jobsWithin(hd, 1.5, 64 * gigabyte),
    jobsWithin(hd, 64, 2 * gigabyte),
    jobsWithin(uhd, 64, 2 * gigabyte),
    jobsWithin(hd, 8, 1),
  ]).toEqual([2, 4, 2, 1]);
});
