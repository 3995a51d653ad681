import {
  appendFileSync,
  cpSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { expect, test, vi } from 'vitest';
import { batch } from '../../src/batch.js';
import { InputError } from '../../src/errors.js';
import { folderWith, manifestIn, song, statuses, TINY } from './songs.js';

// What is skipped and what is replaced does not depend on how a video is drawn, so these videos are a line of text.
vi.mock('../../src/audio/probe.js', () => ({ probeAudio: async () => ({ durationSeconds: 1 }) }));
vi.mock('../../src/batch/producer.js', async () => {
  const { hashFile } = await import('../../src/system/cache.js');
  async function produce({ material, path, key }, _rank, { onProgress }) {
    if (material.settings.seed === 13) throw new Error('unlucky');
    const audioHash = await hashFile(material.song.path);
    onProgress({ stage: 'draw', framesDone: 1, frameCount: 1 });
    writeFileSync(path, `${audioHash} ${key}`);
    return { video: { width: 64, height: 36, durationSeconds: 1 }, audioHash, poster: Buffer.from(key) };
  }
  return { openProducer: async () => ({ capacity: 2, produce, ready() {}, close() {} }) };
});

const twoSongs = (files = {}) => folderWith({ 'in/a.wav': song(200), 'in/b.wav': song(300), ...files });
const run = async (at, options = {}, source = 'in') =>
  statuses(await batch(at(source), { ...TINY, outDir: at('out'), ...options }));
const both = (status) => ({ 'a.mp4': status, 'b.mp4': status });
const text = (path) => readFileSync(path, 'utf8');

test('only what changed in content or settings is rendered again, also in another checkout', async () => {
  const at = twoSongs();
  expect(await run(at)).toEqual(both('rendered'));
  const copy = folderWith();
  cpSync(at(), copy(), { recursive: true });
  expect(await run(copy)).toEqual(both('skipped'));
  writeFileSync(copy('in/b.wav'), song(301));
  expect(await run(copy)).toEqual({ 'a.mp4': 'skipped', 'b.mp4': 'rendered' });
  rmSync(copy('out/a.mp4'));
  expect(await run(copy)).toEqual({ 'a.mp4': 'rendered', 'b.mp4': 'skipped' });
  expect(await run(copy, { seed: 2 })).toEqual(both('rendered'));
  expect(readdirSync(copy('out/posters'))).toHaveLength(2);
});

test.each(['a.mp4', 'index.html', 'manifest.json', 'junit.xml'])('%s is replaced only by force', async (name) => {
  const at = twoSongs({ [`out/${name}`]: 'mine' });
  const options = { junit: at('out/junit.xml') };
  await expect(run(at, options)).rejects.toThrow(/--force/);
  expect(readdirSync(at('out'))).toEqual([name]);
  expect(await run(at, { ...options, force: true })).toEqual(both('rendered'));
  expect(await run(at, options)).toEqual(both('skipped'));
  appendFileSync(at(`out/${name}`), 'edited');
  await expect(run(at, { ...options, seed: 2 })).rejects.toThrow(/--force/);
  expect(text(at(`out/${name}`))).toMatch(/edited$/);
});

test('not even force replaces an input, or writes through a link that leads out', async () => {
  const at = twoSongs();
  mkdirSync(at('out'));
  linkSync(at('in/b.wav'), at('out/a.mp4'));
  await expect(run(at, { force: true })).rejects.toThrow(/a\.mp4: it is an input/);
  await expect(run(at, { force: true, name: 'x', junit: at('in/a.wav') })).rejects.toThrow(/is an input/);
  await expect(run(at, { force: true, name: 'x', junit: at('out/X.mp4') })).rejects.toThrow(/--junit/);
  symlinkSync(at('in'), at('out/away'));
  await expect(run(at, { force: true, name: 'away/new/{name}' })).rejects.toThrow(/leads out of/);
});

test("another song's video keeps its name and its entry", async () => {
  const at = twoSongs({ 'other/a.wav': song(400), 'other/c.wav': song(500) });
  await run(at);
  await expect(run(at, {}, 'other')).rejects.toThrow(/it is the video of \.\.\/in\/a\.wav/);
  await run(at, {}, 'other/c.wav');
  expect(Object.keys(statuses(manifestIn(at('out'))))).toEqual(['c.mp4', 'a.mp4', 'b.mp4']);
  expect(await run(at, { seed: 2 })).toEqual(both('rendered'));
});

test('a failure keeps the earlier video, and the right to replace it', async () => {
  const at = twoSongs();
  await run(at);
  const before = text(at('out/a.mp4'));
  expect(await run(at, { seed: 13 })).toEqual(both('failed'));
  expect(manifestIn(at('out')).tracks[0]).toMatchObject({ status: 'failed', error: 'unlucky' });
  expect(text(at('out/a.mp4'))).toBe(before);
  expect(await run(at, { seed: 2 })).toEqual(both('rendered'));
});

test('a kill between recording a video and naming it, or in mid-line, loses nothing', async () => {
  const at = twoSongs();
  await run(at);
  const [manifest, video] = [text(at('out/manifest.json')), text(at('out/b.mp4'))];
  await run(at, { seed: 2 });
  const lines = manifestIn(at('out')).tracks.map((entry) => JSON.stringify(entry));
  writeFileSync(at('out/.manifest-journal'), `${lines.join('\n')}\n{"input": "to`);
  writeFileSync(at('out/manifest.json'), manifest);
  writeFileSync(at('out/b.mp4'), video);
  expect(await run(at, { seed: 2 })).toEqual({ 'a.mp4': 'skipped', 'b.mp4': 'rendered' });
  expect(readdirSync(at('out')).sort()).toEqual(['a.mp4', 'b.mp4', 'index.html', 'manifest.json', 'posters']);
});

test('shards that run at once into one folder agree on names and keep each other’s entries', async () => {
  const at = folderWith({ 'in/1/x.wav': song(200, 1), 'in/2/x.wav': song(300, 3), 'in/3/X.wav': song(400, 2) });
  const shards = await Promise.all(['1/2', '2/2'].map((shard) => run(at, { shard })));
  expect(shards.map(Object.keys)).toEqual([['x-2.mp4'], ['x.mp4', 'X-3.mp4']]);
  expect(await run(at)).toEqual({ 'x.mp4': 'skipped', 'x-2.mp4': 'skipped', 'X-3.mp4': 'skipped' });
});

test("the batch's own videos are not taken for songs", async () => {
  const at = twoSongs();
  await run(at, {}, '');
  expect(await run(at, {}, '')).toEqual(both('skipped'));
});

test('a manifest of a later format is not rewritten', async () => {
  await expect(run(twoSongs({ 'out/manifest.json': '{"version": 2, "tracks": []}' }))).rejects.toThrow(/newer/);
});

test.each(['preset: nope', 'size: 65x36', 'beats: none.txt', 'name: x.mp4, alpha: true', 'from: 2, to: 1'])(
  'a last track with "%s" stops the batch before it writes anything',
  async (fields) => {
    const at = twoSongs({ 'l.yaml': `- in/a.wav\n- {input: in/gone.wav, ${fields}}` });
    const error = await run(at, {}, 'l.yaml').catch((caught) => caught);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/track 2 of the job list/);
    expect(existsSync(at('out'))).toBe(false);
  },
);

test('a dry run tells what would happen, and writes nothing', async () => {
  const at = twoSongs({ 'l.m3u': 'in/a.wav\nin/gone.wav\nhttp://me:secret@127.0.0.1:1/far.mp3?key=secret' });
  const result = await batch(at('l.m3u'), { ...TINY, outDir: at('out'), dryRun: true, junit: at('j.xml') });
  expect(statuses(result)).toEqual({ 'a.mp4': 'pending', 'gone.mp4': 'failed', 'far.mp4': 'pending' });
  expect(JSON.stringify(result)).not.toMatch(/secret/);
  expect(readdirSync(at()).sort()).toEqual(['in', 'l.m3u']);
});

test('progress tells of a broken track before any rendering, and ends at the whole', async () => {
  const events = [];
  await run(twoSongs({ 'in/z.wav': '' }), { onProgress: (event) => events.push(structuredClone(event)) });
  expect(events.slice(2, 5)).toMatchObject([
    { stage: 'check', tracksDone: 3, trackCount: 3 },
    { stage: 'track', track: { output: 'z.mp4', status: 'failed' } },
    { stage: 'render', share: 0, videosDone: 0 },
  ]);
  expect(events.at(-1)).toMatchObject({ stage: 'render', share: 1, videosDone: 2, videoCount: 2 });
});
