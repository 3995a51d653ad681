import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseFile } from 'music-metadata';
import { beforeAll, expect, it } from 'vitest';
import { writeDemoSong } from '../../src/audio/demo-song.js';
import { BEAT_SECONDS, DEMO_BPM, DEMO_FORM } from '../../src/audio/demo-song-notes.js';
import { listen } from '../../src/audio/listen.js';
import { scratchFolder } from '../support/scratch.js';

const [path, again] = ['demo.wav', 'again.wav'].map((name) => join(scratchFolder(), name));
beforeAll(() => writeDemoSong(path));

it('is the same every time, and tagged', async () => {
  await writeDemoSong(again);
  expect(readFileSync(again).equals(readFileSync(path))).toBe(true);
  expect((await parseFile(path)).common).toMatchObject({ title: 'Full Swag', artist: 'swagmusic' });
});

it('is loud without being crushed', () => {
  const bytes = readFileSync(path);
  const samples = new Int16Array(new Uint8Array(bytes.subarray(bytes.indexOf('data') + 8)).buffer);
  const decibels = 10 * Math.log10(samples.reduce((sum, sample) => sum + (sample / 32_768) ** 2, 0) / samples.length);
  expect(decibels).toBeGreaterThan(-15);
  expect(decibels).toBeLessThan(-11);
});

it('is heard as it was written', async () => {
  const { bpm, beats, sections } = (await listen(path)).score;
  expect(bpm).toBeCloseTo(DEMO_BPM, 0);
  expect(beats.length).toBeGreaterThanOrEqual(4 * DEMO_FORM.outro);
  for (const { seconds, barPosition } of beats) {
    const count = Math.round(seconds / BEAT_SECONDS);
    expect(Math.abs(seconds - count * BEAT_SECONDS)).toBeLessThan(0.03);
    expect(barPosition).toBe((count % 4) + 1);
  }
  const { end, ...form } = DEMO_FORM;
  expect(sections.map(({ kind, start }) => [kind, Math.round(start / BEAT_SECONDS) / 4])).toEqual(Object.entries(form));
});
