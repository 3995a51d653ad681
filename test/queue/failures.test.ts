import { existsSync, readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { batch } from '../../src/batch.js';
import { render } from '../../src/render.js';
import { folderWith, song, TINY, TINY_FLAGS } from '../batch/songs.js';
import { eventually, SEGMENT_CALL, startApart, startRedis, startWorker, stop } from './farm.js';

const at = folderWith({ 'a.wav': song(220, 2) });
const redis = await startRedis();
let worker = await startWorker(redis.url);

const submit = (name, options = {}) => render(at('a.wav'), { ...TINY, redis: redis.url, output: at(name), ...options });
const submitApart = (name) => startApart(['render', at('a.wav'), ...TINY_FLAGS, '--redis', redis.url, '-o', at(name)]);
const expectLocalBytes = (name) => expect(readFileSync(at(name))).toEqual(readFileSync(at('local.mp4')));

/** Gives `{ work }` once the worker is in the middle of a segment, where it stays. */
async function midSegment(start) {
  worker.ffmpeg.set('hold');
  const work = start();
  await eventually(worker.ffmpeg.isHolding);
  return { work };
}

const secondSegmentWaits = () => eventually(async () => (await redis.client.keys('*:wait')).length > 0);

beforeAll(async () => {
  await render(at('a.wav'), { ...TINY, jobs: 1, output: at('local.mp4') });
});
afterEach(async () => {
  worker.ffmpeg.clear();
  expect(await redis.jobKeys()).toEqual([]);
});
afterAll(async () => {
  await stop(worker.child);
  await redis.close();
});

test('a Redis that restarts with nothing in it costs only time', async () => {
  const { work } = await midSegment(() => submit('restart.mp4'));
  await redis.restart();
  await eventually(() => worker.printed.stderr.includes('Redis is back'));
  worker.ffmpeg.clear();
  await work;
  expectLocalBytes('restart.mp4');
});

test('a batch sends or makes again what is damaged in the store', async () => {
  const drawn = worker.ffmpeg.calls(SEGMENT_CALL);
  const { work } = await midSegment(() => batch(at('a.wav'), { ...TINY, redis: redis.url, outDir: at('lossy') }));
  for (const key of await redis.client.keys('*:part:*')) await redis.client.setrange(key, 0, 'damage');
  worker.ffmpeg.clear();
  await work;
  expectLocalBytes('lossy/a.mp4');
  expect(worker.ffmpeg.calls(SEGMENT_CALL)).toBe(drawn + 2);
});

test('a submitter that was killed picks up what was drawn meanwhile, even with a new cache', async () => {
  const drawn = worker.ffmpeg.calls(SEGMENT_CALL);
  const { work } = await midSegment(() => submitApart('again.mp4'));
  await secondSegmentWaits();
  await stop(work.child, 'SIGKILL');
  worker.ffmpeg.clear();
  await eventually(() => worker.ffmpeg.calls(SEGMENT_CALL) === drawn + 2);
  await submit('again.mp4');
  expectLocalBytes('again.mp4');
  expect(worker.ffmpeg.calls(SEGMENT_CALL)).toBe(drawn + 2);
});

test('Ctrl-C cancels the segment under way and those that wait', async () => {
  const drawn = worker.ffmpeg.calls(SEGMENT_CALL);
  const { work } = await midSegment(() => submitApart('cancelled.mp4'));
  work.child.kill('SIGINT');
  expect((await work.done).status).toBe(130);
  expect(existsSync(at('cancelled.mp4'))).toBe(false);
  expect(worker.ffmpeg.calls(SEGMENT_CALL)).toBe(drawn + 1);
});

test('a segment that keeps failing fails its track with the cause', async () => {
  const drawn = worker.ffmpeg.calls(SEGMENT_CALL);
  worker.ffmpeg.set('fail');
  const { tracks } = await batch(at('a.wav'), { ...TINY, to: 0.5, redis: redis.url, outDir: at('failing') });
  expect(tracks).toMatchObject([{ status: 'failed', error: expect.stringMatching(/from frame 0 .*caught fire/) }]);
  expect(worker.ffmpeg.calls(SEGMENT_CALL)).toBe(drawn + 3);
});

test('a worker whose encoder differs draws nothing, and the user is told so', async () => {
  const drawn = worker.ffmpeg.calls(SEGMENT_CALL);
  worker.ffmpeg.set('other-encoder');
  await expect(submit('other.mp4', { quality: 'draft' })).rejects.toThrow(/none has a libx264 that encodes as this/);
  expect(worker.ffmpeg.calls(SEGMENT_CALL)).toBe(drawn);
});

test('the segment of a killed worker is redone by another', async () => {
  const { work } = await midSegment(() => submit('killed.mp4'));
  await stop(worker.child, 'SIGKILL');
  worker.ffmpeg.clear();
  worker = await startWorker(redis.url);
  await work;
  expectLocalBytes('killed.mp4');
});

test('Ctrl-C on a worker hands its segment back at once', async () => {
  const { work } = await midSegment(() => submit('handed.mp4'));
  await secondSegmentWaits();
  worker.child.kill('SIGINT');
  expect((await worker.done).status).toBe(130);
  const [waiting] = await redis.client.keys('*:wait');
  expect([await redis.client.llen(waiting), await redis.client.keys('*:lock')]).toEqual([2, []]);
  worker = await startWorker(redis.url);
  await work;
  expectLocalBytes('handed.mp4');
});

test('SIGTERM lets a worker finish its segment', async () => {
  const { work } = await midSegment(() => submit('drained.mp4', { to: 0.5 }));
  worker.child.kill('SIGTERM');
  await eventually(() => worker.printed.stderr.includes('Finishing'));
  worker.ffmpeg.clear();
  expect((await work).outputs).toMatchObject([{ frameCount: 1 }]);
  expect((await worker.done).status).toBe(0);
  expect(await redis.client.keys('*')).toEqual([]);
});
