import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { batch } from '../../src/batch.js';
import { render } from '../../src/render.js';
import { folderWith, manifestIn, song, statuses, TINY, TINY_FLAGS } from '../batch/songs.js';
import { eventually, SEGMENT_CALL, startApart, startRedis, startWorker } from './farm.js';

const at = folderWith({
  'songs/a.wav': song(220, 2),
  'songs/a.lrc': '[00:00.20]La la; `rm` $(la)\n',
  'songs/b.wav': song(330),
  'songs/b again.wav': song(330),
  'songs/broken.wav': song(330).subarray(0, 30),
});
const options = { ...TINY, title: 'A "title", with=signs' };
const redis = await startRedis();

const bytesOf = (name) => readFileSync(at(name));
const workerCalls = (pattern) => workers.reduce((sum, { ffmpeg }) => sum + ffmpeg.calls(pattern), 0);

const trust = { NODE_EXTRA_CA_CERTS: redis.certificate };
const workers = await Promise.all([startWorker(redis.url), startWorker(redis.tlsUrl, [], trust)]);
const local = await batch(at('songs'), { ...options, jobs: 1, outDir: at('local') });
afterAll(() => redis.close());

test('a render on two workers, one over TLS, has the bytes and the progress of a local one', async () => {
  const framesDone = [];
  const onProgress = (progress) => progress.stage === 'draw' && framesDone.push(progress.framesDone);
  for (const { ffmpeg } of workers) ffmpeg.set('hold');
  const rendering = render(at('songs/a.wav'), { ...options, redis: redis.url, output: at('a.mp4'), onProgress });
  await eventually(() => workers.every(({ ffmpeg }) => ffmpeg.isHolding()));
  await eventually(async () => {
    const lives = await Promise.all((await redis.client.keys('*')).map((key) => redis.client.ttl(key)));
    return !lives.includes(-1);
  });
  for (const { ffmpeg } of workers) ffmpeg.clear();
  await rendering;
  expect(bytesOf('a.mp4')).toEqual(bytesOf('local/a.mp4'));
  expect(framesDone).toEqual([0, 1, 2, 3, 4]);
  expect(await redis.jobKeys()).toEqual([]);
});

test('a batch has the videos and the manifest of a local one, and its submitter neither listens nor joins', async () => {
  const flags = [...TINY_FLAGS, '--title', options.title, '--out-dir', at('queued'), '--redis', redis.url];
  const submitter = startApart(['batch', at('songs'), ...flags]);
  expect((await submitter.done).status).toBe(1);
  expect(statuses(local)).toMatchObject({ 'a.mp4': 'rendered', 'b again.mp4': 'rendered', 'broken.mp4': 'failed' });
  expect(manifestIn(at('queued'))).toEqual(manifestIn(at('local')));
  for (const name of ['a.mp4', 'b.mp4']) expect(bytesOf(`queued/${name}`)).toEqual(bytesOf(`local/${name}`));
  expect(submitter.ffmpeg.calls(/pcm_f32le|-c:a aac|-f concat|mjpeg|-segment/)).toBe(0);
  expect(workerCalls(/-f concat/)).toBe(3);
  expect(await redis.jobKeys()).toEqual([]);
});

test('a video that a small Redis has no room for passes through it one segment at a time', async () => {
  // The room is worked out from the limit, and the segments are far smaller than the room that is kept for them.
  await redis.client.config('SET', 'maxmemory', '11mb');
  const [joins, segments] = [workerCalls(/-f concat/), workerCalls(SEGMENT_CALL)];
  for (const { ffmpeg } of workers) ffmpeg.set('hold');
  const big = { ...options, size: '1920x1200', quality: 'draft', fps: 1, codec: 'prores', name: '{name}.mov' };
  const running = batch(at('songs/a.wav'), { ...big, redis: redis.url, outDir: at('small') });
  await eventually(() => workers.some(({ ffmpeg }) => ffmpeg.isHolding()));
  await new Promise((done) => setTimeout(done, 1500));
  expect(workerCalls(SEGMENT_CALL)).toBe(segments + 1);
  for (const { ffmpeg } of workers) ffmpeg.clear();
  expect(statuses(await running)).toEqual({ 'a.mov': 'rendered' });
  expect([workerCalls(/-f concat/), workerCalls(SEGMENT_CALL)]).toEqual([joins, segments + 2]);
});

test('workers that have stopped leave no key, no file and no password behind', async () => {
  for (const { child, done, cache, cwd } of workers) {
    child.kill('SIGTERM');
    const { status, stderr } = await done;
    expect([status, /sesame/.test(stderr)]).toEqual([0, false]);
    expect([readdirSync(join(cache, 'work')), readdirSync(cwd)]).toEqual([[], []]);
  }
  expect(await redis.client.keys('*')).toEqual([]);
});
