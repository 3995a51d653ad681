import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nameTracks } from '../../src/batch/names.js';
import { shardOption, shareOf, workSeconds } from '../../src/batch/shard.js';

const track = (audio, nameTemplate = '{name}', settings = {}, folders = []) => ({
  audio,
  nameTemplate,
  settings,
  folders,
});
const outputs = (tracks, tags) => nameTracks(tracks, tags).flatMap((named) => named.outputs);

test('later tracks get a number, and never the name that another has by right', () => {
  const tracks = ['a/Intro.mp3', 'b/intro.wav', 'intro-2.mp3', 'é.mp3', 'e\u0301.mp3'].map((audio) => track(audio));
  expect(outputs(tracks)).toEqual(['Intro.mp4', 'intro-3.mp4', 'intro-2.mp4', 'é.mp4', 'é-2.mp4']);
  const targets = [track('a-square.mp3'), track('a.mp3', '{name}', { target: ['shorts', 'square'] })];
  expect(outputs(targets)).toEqual(['a-square.mp4', 'a-2-shorts.mp4', 'a-2-square.mp4']);
});

test('a template takes tags, folders and links', () => {
  const tracks = [
    track('x.mp3', '{artist}/{album}/{track}. {title}.webm'),
    track('d/e/y.mp3', '{folder}/{index} {title}', { alpha: true }, ['d', 'e']),
    track('https://me:secret@example.com/My%20Song.mp3?token=secret'),
  ];
  expect(outputs(tracks, [{ artist: 'AC/DC', album: '..', title: 'Why? {name}', trackNumber: 7 }])).toEqual([
    'AC_DC/07. Why_ {name}.webm',
    'd/e/02 y.mov',
    'My Song.mp4',
  ]);
});

test.each(['../{name}', '/tmp/{name}', 'C:\\{name}', 'a/../../b', '{titel}', '{name', 'manifest.json', '%05d.png'])(
  'refuses the template %s',
  (template) => expect(() => nameTracks([track('a.mp3', template)])).toThrow(/--name/),
);

test('whatever the tags say, names are distinct, portable and inside the folder', () => {
  const awkward = fc.constantFrom(
    '..',
    '',
    'CON',
    'a',
    'A',
    'a.mp4',
    'manifest.json',
    'Index.html',
    '夜'.repeat(200),
    '/x',
  );
  const text = fc.oneof(awkward, fc.string({ unit: 'binary' }));
  const template = fc.constantFrom('{title}', '{artist}/{title}', '{artist}{title}/x', '.{artist}./{title}.gif');
  const tags = fc.array(fc.record({ title: text, artist: text, template }), { maxLength: 20 });
  fc.assert(
    fc.property(tags, (all) => {
      const names = outputs(
        all.map(({ template }) => track('a.mp3', template)),
        all,
      );
      const files = new Set([...names, 'manifest.json', 'index.html'].map((name) => name.toLowerCase()));
      expect(files.size).toBe(all.length + 2);
      for (const parts of names.map((name) => name.toLowerCase().split('/'))) {
        for (const part of parts) expect(part).not.toMatch(/^$|^\.|[ .]$|^con(\.|$)|[\p{Cc}<>:"\\|?*]/u);
        expect(Math.max(...parts.map((part) => Buffer.byteLength(part)))).toBeLessThanOrEqual(255);
        expect(parts.length > 1 && files.has(parts[0])).toBe(false);
      }
    }),
  );
});

test('shards take every track once, and differ by no more than one track in length', () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 3000 }), { minLength: 1, maxLength: 60 });
  fc.assert(
    fc.property(lengths, fc.integer({ min: 1, max: 8 }), (weights, count) => {
      const items = [...weights.keys()];
      const shards = Array.from({ length: count }, (_, at) => shareOf(items, weights, { index: at + 1, count }));
      expect(shards.flat().sort((a, b) => a - b)).toEqual(items);
      const loads = shards.map((shard) => shard.reduce((sum, item) => sum + weights[item], 0));
      expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(Math.max(...weights));
    }),
  );
  expect(shareOf([...'abcd'], [10, 10, 30, 10], { index: 2, count: 2 })).toEqual([...'abd']);
});

test('a track weighs what is rendered of it', () => {
  const beyondOverhead = (settings) => workSeconds(settings, 200) - workSeconds({}, 0);
  expect([{}, { from: 50, to: 80 }, { target: ['youtube', 'shorts'] }].map(beyondOverhead)).toEqual([200, 30, 259]);
});

test.each(['0/2', '3/2', '1', '1/0', '1.5/2', '1/1001', ''])('refuses the shard "%s"', (text) => {
  expect(shardOption.safeParse(text).success).toBe(false);
});
