import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';
import { describeMissingGlyph } from '../../src/assets/fonts/missing-glyphs.js';
import { parseLyrics } from '../../src/assets/lyrics/lyrics.js';
import { fitText } from '../../src/assets/text/fit.js';
import { stripsOf } from '../../src/assets/text/strips.js';
import { createTypeface } from '../../src/assets/text/typeface.js';
import { wordsOf } from '../../src/assets/text/words.js';
import { artworkOf, folderOf } from './support.js';

const face = createTypeface('heavy', 'en', []);
const ROOM = {
  width: 2000,
  height: 200,
  largestPixels: 20,
  smallestPixels: 20,
  maxRows: 1,
  padEms: [0, 0] as [number, number],
};
const leftToRight = (text) => fitText(text, face, ROOM).rows[0].pieces.map((piece) => piece.text);
const unbroken = (text) => wordsOf(text, face, 99).map(({ pieces }) => pieces.map((piece) => piece.text).join(''));

it('orders mixed directions by the first strong letter', () => {
  expect(leftToRight('one שלום עולם two')).toEqual(['one', 'עולם', 'שלום', 'two']);
  expect(leftToRight('שלום one two עולם 12!')).toEqual(['!', '12', 'עולם', 'one', 'two', 'שלום']);
});

it('highlights a right-to-left line from the right', () => {
  const [{ text, words }] = parseLyrics('[00:01]<00:01>של<00:02>ום <00:03>עולם<00:04>', '');
  const [{ slices }] = stripsOf(fitText(text, face, ROOM), { x: 0, y: 0, centred: true }, words);
  expect(slices.map(({ sung }) => sung)).toEqual([
    [4, 3],
    [3, 2],
    [2, 1],
  ]);
});

it('breaks lines between words where there are no spaces, and never before closing marks or inside emoji', () => {
  expect(unbroken('世界、音楽。')).toEqual(['世界、', '音楽。']);
  expect(unbroken('สวัสดีครับ')).toEqual(['สวัสดี', 'ครับ']);
  expect(unbroken('👩‍👩‍👧🇯🇵')).toEqual(['👩‍👩‍👧', '🇯🇵']);
});

describe('with fonts from the system', () => {
  const advanceOf = (text) => face.measure({ text, rightToLeft: true }).advance;

  it.skipIf(face.firstMissing('ع'))('joins Arabic', () => {
    expect(advanceOf('ععع')).toBeLessThan(advanceOf('ع') * 2.9);
  });

  it.skipIf(face.firstMissing('🧑'))('draws a joined emoji as one picture, in its own colours', () => {
    expect(advanceOf('🧑‍🎤')).toBeCloseTo(advanceOf('🧑'));
    const [{ slices }] = stripsOf(fitText('a🧑‍🎤', face, ROOM), { x: 0, y: 0, centred: true });
    expect(slices.map(({ tinted }) => tinted)).toEqual([true, false]);
  });
});

describe('a character that no font has', () => {
  it('is refused wherever it would be drawn, and only there', async () => {
    const lyricsFile = folderOf({ a: '[00:01]la \u{e123}' })('a');
    await expect(artworkOf({ text: { title: 'a\u{10fffd}' } })).rejects.toThrow(
      /U\+10FFFD.*the title.*--font.*--title/s,
    );
    await expect(artworkOf({ text: { lyricsFile } })).rejects.toThrow(/U\+E123.*the lyrics.*text.lyrics=false/s);
    const off = { titleCard: false, nowPlaying: false, closingCard: false };
    expect((await artworkOf({ text: { title: '\u{e123}', ...off } })).text.stamps).toEqual([]);
  });

  it('is not confused with one that draws nothing', () => {
    expect(face.firstMissing('Żółć Ωμέγα Ёж\u200d\u00ad\u200f\ufe0f\u00a0')).toBeUndefined();
  });

  it.each([
    ['夜', 'fonts-noto-cjk'],
    ['한', 'fonts-noto-cjk'],
    ['🎸', 'fonts-noto-color-emoji'],
    ['ع', 'fonts-noto-core'],
  ])('%s asks for %s', (character, name) =>
    expect(describeMissingGlyph(character, 'it', 'that')).toContain(`Install ${name} `),
  );
});

it('sets text in a given font, and refuses a file that is not one', async () => {
  const fontFile = createRequire(import.meta.url).resolve('@expo-google-fonts/geologica/100Thin/Geologica_100Thin.ttf');
  const stemOf = async (text) => (await artworkOf({ text: { title: 'I', ...text } })).text.opening.title[0].width;
  expect(await stemOf({ fontFile })).toBeLessThan((await stemOf({})) / 2);
  await expect(stemOf({ fontFile: folderOf({ 'a.ttf': 'no' })('a.ttf') })).rejects.toThrow('a.ttf is not a TTF');
});
