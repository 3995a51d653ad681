import { symlinkSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gatherTracks } from '../../src/batch/lists/gather.js';
import { InputError } from '../../src/errors.js';
import { folderWith } from './songs.js';

const empty = (...names) => Object.fromEntries(names.map((name) => [name, '']));
const gather = async (source, options = {}) => (await gatherTracks([source], options)).tracks;
const songsOf = async (at, name) => (await gather(at(name))).map(({ audio }) => relative(at(), audio));

describe('playlists', () => {
  const both = ['café one.mp3', 'sub/two.mp3'];
  const at = folderWith(empty(...both));
  const url = pathToFileURL(at(both[0]));

  test.each([
    ['plain.m3u', 'café one.mp3\nsub/two.mp3'],
    ['windows.M3U8', '\ufeff#EXTM3U\r\n#EXTINF:6,Someone - One\r\ncafé one.mp3\r\n\r\n.\\SUB\\Two.MP3\r\n'],
    ['vlc.m3u8', `#EXTM3U\n${url}\n#EXTVLCOPT:x=1\nsub/tw%6F.mp3\n`],
    ['encoded.m3u', 'cafe%CC%81%20one.mp3\nsub/two.mp3'],
    ['host.m3u', `file://localhost${url.pathname}\nfile:${at('sub/two.mp3')}`],
    ['mac.m3u', '#EXTM3U\r#EXTINF:6,One\rcafe\u0301 one.mp3\rsub/two.mp3\r'],
    ['typed.m3u', '# for the party\n  "café one.mp3" \n#sub/two.mp3\n\t\nsub\n'],
    ['winamp.pls', '[playlist]\nNumberOfEntries=2\nfile10 = sub\\two.mp3\nTitle10=File1=x\nFile9=café one.mp3\n'],
  ])('%s names the same two tracks', async (name, text) => {
    writeFileSync(at(name), text);
    expect(await songsOf(at, name)).toEqual(both);
  });

  test('a name that really holds an escape, a backslash or a hash is that file', async () => {
    const names = ['a%20b.mp3', 'a b.mp3', '100%.mp3', 'x\\y.mp3', '#1 hit.mp3'];
    expect(await songsOf(folderWith({ ...empty(...names), 'l.m3u': names.join('\n') }), 'l.m3u')).toEqual(names);
  });

  test('a decomposed name on disk is found, but doubt about letter case is not guessed away', async () => {
    const here = folderWith({ ...empty('e\u0301/e\u0301.mp3', 'ab.mp3', 'AB.mp3'), 'l.m3u': 'é/é.mp3\nAb.mp3' });
    expect(await songsOf(here, 'l.m3u')).toEqual(['e\u0301/e\u0301.mp3', 'Ab.mp3']);
  });

  test.each([
    ['l.m3u', Buffer.from('caf\xe9 one.mp3', 'latin1'), /l\.m3u is not UTF-8/],
    ['l.m3u', Buffer.from('a.mp3', 'utf16le'), /l\.m3u is not UTF-8/],
    ['l.m3u', '#EXTM3U\n', /no tracks in .*l\.m3u/],
    ['l.m3u', 'l.m3u', /includes itself/],
    ['l.m3u8', '#EXTM3U\n#EXT-X-VERSION:3\n0.ts', /HLS/],
    ['l.xspf', '<playlist/>', /Save it as M3U/],
    ['l.yaml', 'tracks:\n- input: a.mp3\n  seeed: 2', /track 1 of .*l\.yaml.*"seeed".*Did you mean "seed"/],
    ['l.yaml', '- a.mp3\n- {input: b.mp3, size: big}', /track 2 of .*"size" cannot be "big"/],
    ['l.json', '{"tracks": [{"seed": 2}]}', /track 1 of .*"input"/],
    ['l.json', '{"tracks": [', /not valid JSON or YAML/],
  ])('refuses %s holding %j', async (name, content, message) => {
    await expect(gather(folderWith({ [name]: content })(name))).rejects.toThrow(message);
  });

  test('garbage gives tracks or an InputError', async () => {
    const pieces = fc.constantFrom(
      'file:',
      '//',
      '%',
      '%2',
      '\\',
      '\n',
      '#',
      'File1=',
      '- ',
      'input: ',
      '"',
      '[',
      'é',
      'x',
    );
    const text = fc.array(fc.oneof(pieces, fc.stringMatching(/^[^./\\]{0,6}$/)), { maxLength: 12 });
    const here = folderWith();
    await fc.assert(
      fc.asyncProperty(text, fc.constantFrom('l.m3u', 'l.pls', 'l.yaml'), async (parts, name) => {
        // The prefix keeps every entry inside the scratch folder.
        writeFileSync(here(name), parts.join('').replace(/(file:|^|[\s="[])(?=[/\\]|%2f)/gim, '$1x'));
        const outcome = await gather(here(name)).catch((error) => error);
        expect(outcome instanceof InputError || outcome.length > 0).toBe(true);
      }),
    );
  });
});

test('a folder gives its songs in natural order, each once', async () => {
  const at = folderWith(empty('10.mp3', '2.FLAC', '2.mp4', 'clip.mp4', '._2.mp3', 'cover.jpg', 'B/x.wav', 'a/x.wav'));
  symlinkSync(at(), at('a/loop'));
  expect(await songsOf(at, '')).toEqual(['2.FLAC', '10.mp3', 'a/x.wav', 'B/x.wav', 'clip.mp4']);
});

test("a job list's paths are its own, and a track's options beat the command's, which beat the defaults", async () => {
  const at = folderWith({
    'jobs/l.yml': `
      defaults: { seed: 1, quality: best, bpm: 100, preset: look.yaml, set: confetti.mode=off }
      tracks:
        - a.mp3
        - { input: ../b.mp3, seed: 3, beats: b.beats, preset: fish, to: 1:05, name: x.webm, set: [text.coverFile=c.png] }`,
  });
  const [first, second] = await gather(at('jobs/l.yml'), { seed: 2, quality: undefined, font: 'f.ttf' });
  const shared = { quality: 'best', font: 'f.ttf' };
  expect(first.audio).toBe(at('jobs/a.mp3'));
  expect(first.settings).toEqual({
    ...shared,
    seed: 2,
    bpm: 100,
    preset: at('jobs/look.yaml'),
    set: ['confetti.mode=off'],
  });
  expect(second).toMatchObject({ audio: at('b.mp3'), nameTemplate: 'x.webm' });
  const set = ['confetti.mode=off', `text.coverFile=${at('jobs/c.png')}`];
  expect(second.settings).toEqual({ ...shared, seed: 3, beats: at('jobs/b.beats'), preset: 'fish', to: 65, set });
});

test('more tracks than the limit are refused', async () => {
  const at = folderWith({ 'l.m3u': 'https://example.invalid/a.mp3\n'.repeat(100_001) });
  await expect(gather(at('l.m3u'))).rejects.toThrow(/at most 100000 tracks/);
});
