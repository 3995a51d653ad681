import { expect, it } from 'vitest';
import { composeStrip } from '../../src/show/text/compose.js';
import { drawShow, syntheticShow } from '../support/show.js';
import { artworkOf, folderOf, picture } from './support.js';

const at = folderOf({
  'cover.png': picture(['#f00']),
  'logo.png': picture(['#0f0']),
  'a.lrc': '[00:10]<00:10>HHH <00:11>HHH<00:12>\n[00:13]Other words\n[00:15]',
});
const TEXT = {
  title: 'Title',
  artist: 'Artist',
  accent: '#00ffff',
  coverFile: at('cover.png'),
  logoFile: at('logo.png'),
  logoOpacity: 1,
  lyricsFile: at('a.lrc'),
};

async function showOn(color, rest = {}) {
  const frame = { width: 482, height: 270 };
  const fields = { text: TEXT, cast: { visible: false }, confetti: { mode: 'off' }, prop: { appears: 'never' } };
  const { text } = await artworkOf({ ...fields, frame });
  const preset = { ...fields, stage: { background: { color } } };
  return syntheticShow({ preset, assets: { text }, ...frame, ...rest });
}

const pixelsIn = (frame, { x, y, width, height }) =>
  Array.from({ length: width * height }, (_, index) =>
    frame.pixel(x + (index % width), y + Math.floor(index / width)).join(),
  );
const middleOf = (frame, { x, y, width, height }) => frame.pixel(x + (width >> 1), y + (height >> 1));

it('has the title in the very first frame, texel for pixel, with the cover and the logo', async () => {
  const show = await showOn('#000000');
  const { opening, stamps, logo } = show.assets.text;
  const frame = await drawShow(show, 0);
  const { data } = composeStrip(opening.title[0], stamps, 0);
  const reds = pixelsIn(frame, opening.title[0]).map((pixel) => Number.parseInt(pixel, 10));
  expect(reds).toEqual([...data.filter((_, index) => index % 4 === 0)]);
  expect(reds).toContain(255);
  expect([middleOf(frame, opening.sleeve), middleOf(frame, logo)]).toEqual([
    [255, 0, 0, 255],
    [0, 255, 0, 255],
  ]);
});

it('trades the title card for the mark, and ends on the closing card', async () => {
  const show = await showOn('#000080');
  const { opening, closing, nowPlaying } = show.assets.text;
  const during = await drawShow(show, 9);
  expect(new Set(pixelsIn(during, opening.title[0]))).toEqual(new Set(['0,0,128,255']));
  expect(pixelsIn(during, nowPlaying)).toContain('255,0,0,255');
  const last = await drawShow(show, show.score.durationSeconds - 0.001);
  expect(new Set(pixelsIn(last, nowPlaying))).toEqual(new Set(['0,0,0,255']));
  expect(pixelsIn(last, closing.title[0])).toContain('255,255,255,255');
});

it('colours the words as they are sung, whatever was drawn before', async () => {
  const show = await showOn('#000000');
  const [row] = show.assets.text.lyrics[0].rows;
  const inksAt = async (seconds) => {
    const frame = await drawShow(show, seconds);
    const halves = [0, 1].map((half) =>
      pixelsIn(frame, { ...row, x: row.x + half * (row.width >> 1), width: row.width >> 1 }),
    );
    return halves.map((pixels) => ['255,255,255,255', '0,255,255,255'].filter((ink) => pixels.includes(ink)).join(' '));
  };
  expect(await inksAt(12.5)).toEqual(['0,255,255,255', '0,255,255,255']);
  await drawShow(show, 14);
  expect(await inksAt(11)).toEqual(['0,255,255,255', '255,255,255,255']);
  expect(await inksAt(16)).toEqual(['', '']);
});

it('sets the title dark on a light background', async () => {
  const show = await showOn('#ffffff');
  expect(pixelsIn(await drawShow(show, 1), show.assets.text.opening.title[0])).toContain('15,13,20,255');
});

it('is opaque on a transparent picture, and leaves the rest clear', async () => {
  const show = await showOn(undefined, { transparent: true });
  const { title, panel } = show.assets.text.opening;
  const frame = await drawShow(show, 1);
  expect(pixelsIn(frame, title[0])).toContain('255,255,255,255');
  expect(frame.pixel(panel.x + panel.width + 2, panel.y + 20)[3]).toBe(0);
});
