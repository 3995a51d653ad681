import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { render, renderFrame } from '../../src/index.js';
import { clickNear, clickSong, decodeSound } from '../support/media.js';
import { scratchFolder } from '../support/scratch.js';

const song = clickSong(13);
const small = { size: '96x54', fps: 4 };
const pixelsOf = (path) => PNG.sync.read(readFileSync(path)).data;

test('any number of jobs gives the same bytes, and another seed does not', async () => {
  const videos = [];
  for (const options of [{ jobs: 1 }, { jobs: 3 }, { jobs: 2, seed: 2 }]) {
    const output = join(scratchFolder(), 'out.mp4');
    await render(song, { ...small, ...options, output });
    videos.push(readFileSync(output));
  }
  expect([videos[0].equals(videos[1]), videos[0].equals(videos[2])]).toEqual([true, false]);
});

test("a single frame and an excerpt's frames are the full video's", async () => {
  const [full, excerpt] = [scratchFolder(), scratchFolder()];
  await render(song, { ...small, output: join(full, '%d.png') });
  await render(song, { ...small, from: '0:07.3', to: 8, output: join(excerpt, '%d.png') });
  for (const number of [1, 2, 3])
    expect(pixelsOf(join(excerpt, `${number}.png`)).equals(pixelsOf(join(full, `${29 + number}.png`)))).toBe(true);
  const frame = await renderFrame(song, { ...small, at: 7.6 });
  expect([frame.frameIndex, frame.seconds]).toEqual([30, 7.5]);
  expect([31, 32].map((number) => pixelsOf(join(full, `${number}.png`)).equals(frame.data))).toEqual([true, false]);
});

test("an excerpt's sound starts with its first frame", async () => {
  const output = join(scratchFolder(), 'out.mp4');
  await render(song, { ...small, from: 7.3, to: 8.2, output });
  expect(clickNear(decodeSound(output), 0.25).seconds).toBeCloseTo(7.5 - 7.25, 2.5);
});

test.each(['swag', 'classic'])('24 and 60 fps show the same picture at the same time in %s', async (preset) => {
  const [film, smooth] = await Promise.all(
    [24, 60].map((fps) => renderFrame(song, { preset, size: '160x90', fps, at: 6.25 })),
  );
  expect(Buffer.from(film.data).equals(smooth.data)).toBe(true);
});
