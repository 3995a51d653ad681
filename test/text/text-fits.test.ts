import fc from 'fast-check';
import { expect, it } from 'vitest';
import { composeStrip } from '../../src/show/text/compose.js';
import { packRuns, unpackRuns } from '../../src/show/text/runs.js';
import { PLAIN_SAFE_AREA, TARGETS } from '../../src/video/targets.js';
import { artworkOf, folderOf, picture } from './support.js';

const at = folderOf({ 'cover.png': picture(['#f00']), 'logo.png': picture(['#0f0'], { width: 120 }) });
const boxesOf = (card) => (card ? [card.sleeve, card.record, ...card.title, ...card.byline].filter(Boolean) : []);
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const word = fc.oneof(
  { weight: 9, arbitrary: fc.constantFrom('I', 'love', 'Żółć', 'Việt', 'Ωμέγα', 'Любовь', '(Mix)', 'jiffy') },
  { weight: 1, arbitrary: fc.constant('W'.repeat(45)) },
);
const phrase = fc.array(word, { maxLength: 30, size: 'max' }).map((words) => words.join(' ').slice(0, 500));
const side = fc.oneof(fc.integer({ min: 16, max: 64 }), fc.integer({ min: 64, max: 700 }));
const safeArea = fc.constantFrom(PLAIN_SAFE_AREA, TARGETS.youtube.safeArea, TARGETS.reels.safeArea);
const corner = fc.constantFrom('top-left', 'top-right', 'bottom-left', 'bottom-right');

it('keeps everything inside the safe area and off the logo, at any size', async () => {
  const texts = fc.record({
    title: phrase,
    artist: phrase,
    closingLine: phrase,
    cover: fc.boolean(),
    logoCorner: corner,
  });
  const frames = fc.record({ width: side, height: side, safeArea });
  await fc.assert(
    fc.asyncProperty(texts, phrase, frames, fc.boolean(), async (given, lyric, frame, visible) => {
      const lyricsFile = folderOf({ 'a.lrc': `[00:01]la\n[00:02]${lyric}` })('a.lrc');
      const files = { coverFile: at('cover.png'), logoFile: at('logo.png'), lyricsFile };
      const { text } = await artworkOf({ text: { ...given, ...files }, cast: { visible }, frame });
      const cards = [...boxesOf(text.opening), ...boxesOf(text.closing)];
      const rows = text.lyrics.flatMap(({ rows }) => rows);
      const { left, top, right, bottom } = frame.safeArea;
      for (const box of [...cards, ...rows, text.nowPlaying, text.logo].filter(Boolean)) {
        expect(box.x).toBeGreaterThanOrEqual(left * frame.width);
        expect(box.y).toBeGreaterThanOrEqual(top * frame.height);
        expect(box.x + box.width).toBeLessThanOrEqual((1 - right) * frame.width);
        expect(box.y + box.height).toBeLessThanOrEqual((1 - bottom) * frame.height);
        expect(box !== text.logo && overlap(box, text.logo)).toBe(false);
      }
      expect(rows.some((row) => cards.some((box) => overlap(row, box)))).toBe(false);
    }),
    { numRuns: 40 },
  );
});

it.each([
  ['left half', 640, 360, ({ x, width }) => x + width <= 320],
  ['top', 360, 640, ({ y, height }) => y + height <= 0.38 * 640],
  ['top', 400, 400, ({ y, height }) => y + height <= 0.38 * 400],
])('sets every word of a long title, unclipped, in the %s of %dx%d', async (_, width, height, isInPlace) => {
  const title = 'Everything I Never Told You About the Summer We Spent Driving Nowhere ỆỖ (Extended Club Mix)';
  const { text } = await artworkOf({
    text: { title, artist: 'Ann', coverFile: at('cover.png') },
    frame: { width, height },
  });
  expect(boxesOf(text.opening).every(isInPlace)).toBe(true);
  const placements = text.opening.title.flatMap((strip) => strip.placements);
  expect(placements).toHaveLength(title.split(' ').length);
  const sum = (bytes) => bytes.reduce((total, byte) => total + byte, 0);
  const stamped = sum(
    placements
      .map(({ stamp }) => text.stamps[stamp])
      .map(({ runs, width, height }) => sum(unpackRuns(runs, width * height))),
  );
  const composed = sum(text.opening.title.map((strip) => sum(composeStrip(strip, text.stamps, 0).data) / 4));
  expect(composed / stamped).toBeCloseTo(1, 2);
});

it('stores each word of the lyrics once', async () => {
  const stampsFor = async (count) => {
    const lines = Array.from(
      { length: count },
      (_, index) => `[${index}:00]${index % 2 ? 'sing along' : 'along sing'}`,
    );
    const { text } = await artworkOf({ text: { lyricsFile: folderOf({ a: lines.join('\n') })('a') } });
    expect(text.lyrics).toHaveLength(count);
    return text.stamps;
  };
  expect(await stampsFor(300)).toEqual(await stampsFor(1));
});

it('packs coverage without loss', () => {
  const run = fc.tuple(fc.constantFrom(0, 255, 1, 128), fc.nat(600)).map(([alpha, count]) => Array(count).fill(alpha));
  fc.assert(
    fc.property(fc.array(run, { maxLength: 5 }), (runs) => {
      const alphas = runs.flat();
      const rgba = Uint8Array.from(alphas.flatMap((alpha) => [9, 9, 9, alpha]));
      expect(unpackRuns(packRuns(rgba), alphas.length).join()).toBe(alphas.join());
    }),
  );
});
