import { mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openWorkFolder } from '../../src/jobs/work-folder.js';
import { cached, cacheFolder } from '../../src/system/cache.js';
import { clickSong } from '../support/media.js';
import { startRender, until } from '../support/running-render.js';
import { scratchFolder } from '../support/scratch.js';

const args = [clickSong(40), '--size', '64x36', '--fps', '8', '--jobs', '1', '--json'];
const resumedFrames = async (run) => JSON.parse((await run.done).stdout).outputs[0].resumedFrames;

test('after kill -9 the same command goes on from the intact segments, and gives the same bytes', async () => {
  const killed = startRender(args);
  await until(() => killed.segments().length).toBeGreaterThanOrEqual(3);
  killed.child.kill('SIGKILL');
  await until(killed.processes).toEqual([]);
  const left = killed.segments();
  truncateSync(join(killed.cache, 'work', left[0]), 500);

  const reseeded = startRender([...args, '--seed', '2'], { cache: killed.cache });
  expect(await resumedFrames(reseeded)).toBe(0);

  // Two at once: one takes over what was left, and the other starts afresh.
  const twins = [startRender(args, { cache: killed.cache }), startRender(args, { cache: killed.cache })];
  expect((await Promise.all(twins.map(resumedFrames))).sort()).toEqual([0, (left.length - 1) * 32]);
  expect(readFileSync(twins[0].output).equals(readFileSync(twins[1].output))).toBe(true);
  expect(killed.workFiles()).toEqual([]);
});

test('the cache drops its least recently used entries, and abandoned work, past its limit', async () => {
  vi.stubEnv('SWAGMUSIC_CACHE_DIR', scratchFolder());
  vi.stubEnv('SWAGMUSIC_CACHE_MB', '1');
  mkdirSync(cacheFolder('scores'));
  writeFileSync(cacheFolder('scores', 'notes.txt'), Buffer.alloc(2e6));
  const make = vi.fn(async () => new Uint8Array(400_000));
  for (const key of ['a', 'b', 'a', 'c', 'a', 'b'])
    await new Promise((done) => setTimeout(done, 15)).then(() => cached('scores', key, make));
  expect(make).toHaveBeenCalledTimes(4);
  expect(readdirSync(cacheFolder('scores'))).toContain('notes.txt');

  const large = await openWorkFolder('a'.repeat(32));
  await large.make('piece', async (path) => writeFileSync(path, Buffer.alloc(2e6)));
  await large.release();
  await (await openWorkFolder('b'.repeat(32))).remove();
  expect(readdirSync(cacheFolder('work'))).toEqual([]);
  vi.unstubAllEnvs();
});
