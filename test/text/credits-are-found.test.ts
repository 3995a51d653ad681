import { writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { artworkOf, folderOf, picture } from './support.js';

const syncSafe = (size) => Buffer.from([21, 14, 7, 0].map((shift) => (size >> shift) & 127));
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

/** An MP3 of silence with ID3v2.4 frames in UTF-8. */
function mp3(frames) {
  const tag = joined(
    ...Object.entries(frames).map(([id, body]) => joined(id, syncSafe(joined(body).length + 1), [0, 0, 3], body)),
  );
  const silence = joined([0xff, 0xfb, 0x90, 0], Buffer.alloc(413));
  return joined('ID3', [4, 0, 0], syncSafe(tag.length), tag, ...Array(4).fill(silence));
}

const apic = (bytes) => joined('image/png\0\x03\0', bytes);
const TAGGED = mp3({ TIT2: 'Cafe\u0301', TPE1: 'Ann\0Bo', APIC: apic(picture(['#f00'])) });
const coverColorOf = ({ stamps, nowPlaying }) => [
  ...(stamps[nowPlaying.placements.at(-1).stamp].data ?? []).slice(0, 3),
];

it('takes an option, else the page, else the tags, else the file name', async () => {
  const at = folderOf({ 'wrong.flac': TAGGED, 'my_song.mp3': 'ID3 and then rubbish' });
  const creditsOf = async (given) => {
    const { title, artist } = (await artworkOf({ path: at('wrong.flac'), ...given })).text;
    return [title, artist];
  };
  expect(await creditsOf({})).toEqual(['Café', 'Ann, Bo']);
  expect(await creditsOf({ song: { title: 'Page' } })).toEqual(['Page', 'Ann, Bo']);
  expect(await creditsOf({ song: { title: 'Page' }, text: { title: 'Mine', artist: '' } })).toEqual(['Mine', '']);
  expect(await creditsOf({ path: at('my_song.mp3') })).toEqual(['my song', '']);
});

it('sees a tag that was edited since the last run', async () => {
  const path = folderOf({ 'a.mp3': mp3({ TIT2: 'Old' }) })('a.mp3');
  await artworkOf({ path });
  writeFileSync(path, mp3({ TIT2: 'New' }));
  expect((await artworkOf({ path })).text.title).toBe('New');
});

it('takes the cover from the option, else the tags, else beside the song', async () => {
  const at = folderOf({
    'a.mp3': TAGGED,
    'b.mp3': mp3({}),
    'b.png': picture(['#fff']),
    'Folder.PNG': picture(['#0f0']),
    'mine.png': picture(['#00f']),
  });
  const colorOf = async (name, text = {}) => coverColorOf((await artworkOf({ path: at(name), text })).text);
  expect(await colorOf('a.mp3', { coverFile: at('mine.png') })).toEqual([0, 0, 255]);
  expect(await colorOf('a.mp3')).toEqual([255, 0, 0]);
  expect(await colorOf('b.mp3')).toEqual([0, 255, 0]);
  expect(await colorOf('a.mp3', { cover: false })).toEqual([]);
});

it('passes over a damaged cover that it found, and refuses one that was given', async () => {
  const at = folderOf({ 'a.mp3': mp3({ APIC: apic('no picture') }), 'bad.jpg': 'no picture' });
  const { text, notes } = await artworkOf({ path: at('a.mp3') });
  expect([text.opening.sleeve, notes]).toEqual([undefined, [expect.stringContaining('cover in the tags')]]);
  await expect(artworkOf({ text: { coverFile: at('bad.jpg') } })).rejects.toThrow('bad.jpg is not a JPEG');
});

it('finds lyrics beside the song in any letter case, and declares them an input', async () => {
  const at = folderOf({ 'Song.mp3': mp3({ USLT: 'eng\0[00:09]tag' }), 'SONG.LRC': '[00:02]file' });
  const { text, inputs } = await artworkOf({ path: at('Song.mp3') });
  expect([text.lyrics.map(({ start }) => start), inputs]).toEqual([[2], [at('SONG.LRC')]]);
  expect((await artworkOf({ path: at('Song.mp3'), text: { lyrics: false } })).text.lyrics).toEqual([]);
});

it('notices lyrics that are saved beside a song between two renders', async () => {
  const at = folderOf({ 'a.mp3': mp3({}) });
  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
  expect((await artworkOf({ path: at('a.mp3') })).text.lyrics).toHaveLength(0);
  now.mockRestore();
  await setTimeout(20);
  writeFileSync(at('a.lrc'), '[00:01]la');
  expect((await artworkOf({ path: at('a.mp3') })).text.lyrics).toHaveLength(1);
});

it.each([
  ['LRC', { USLT: 'eng\0[offset:500]\r\n[00:01][00:03]la' }, [0.5, 2.5]],
  [
    'syllables',
    { SYLT: joined('eng\x02\x01\0Hel\0', [0, 0, 3, 232], 'lo\0', [0, 0, 5, 220], '\nyou\0', [0, 0, 7, 208]) },
    [1, 2],
  ],
  ['untimed words', { USLT: 'eng\0[Chorus]\nla la' }, []],
])('reads %s in the tags', async (_, frames, starts) => {
  const { text } = await artworkOf({ path: folderOf({ 'a.mp3': mp3(frames) })('a.mp3') });
  expect(text.lyrics.map(({ start }) => start)).toEqual(starts);
});

it('refuses given lyrics without times', async () => {
  const lyricsFile = folderOf({ 'a.txt': 'la la\nla' })('a.txt');
  await expect(artworkOf({ text: { lyricsFile } })).rejects.toThrow('a.txt has no timed lines');
});
