import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyze, render } from '../../src/index.js';
import { ffmpeg } from '../support/media.js';
import { scratchFolder } from '../support/scratch.js';

const folder = scratchFolder();
const RATE = 48_000;

/** MPEG audio files laid end to end. A part is a sample rate and a tone for each channel, and lasts two seconds. */
function joined(name, ...parts) {
  const bytes = parts.map(([rate, ...tones]) => {
    const waves = tones.map((hertz) => `0.5*sin(2*PI*${hertz}*t)`).join('|');
    return ffmpeg('-f', 'lavfi', '-i', `aevalsrc=${waves}:s=${rate}:d=2`, '-f', 'mp2', '-');
  });
  writeFileSync(join(folder, name), Buffer.concat(bytes));
  return join(folder, name);
}

/** The amplitude of a tone in each channel, over a fifth of a second. */
function levelsOf(path, seconds, hertz) {
  const samples = new Float32Array(new Uint8Array(ffmpeg('-i', path, '-vn', '-f', 'f32le', '-')).buffer);
  return [0, 1].map((channel) => {
    const sums = [Math.sin, Math.cos].map((wave) =>
      Array.from(
        { length: RATE / 5 },
        (_, at) => samples[2 * (seconds * RATE + at) + channel] * wave((2 * Math.PI * hertz * at) / RATE),
      ).reduce((a, b) => a + b),
    );
    return Math.round((Math.hypot(...sums) / (RATE / 10)) * 20) / 20;
  });
}

const rendered = async (song, options) => {
  const output = join(scratchFolder(), 'out.mp4');
  await render(song, { preset: 'classic', size: '32x18', fps: 2, jobs: 1, output, ...options });
  return output;
};

test('an excerpt across changes of channels and rate has each part in its place, at its level', async () => {
  const song = joined('a.mp3', [44_100, 300, 400], [44_100, 1000], [32_000, 2000, 3000]);
  const video = await rendered(song, { from: 1, to: 6 });
  expect(levelsOf(video, 0.5, 400)).toEqual([0, 0.5]);
  expect(levelsOf(video, 1.5, 1000)).toEqual([0.5, 0.5]);
  expect(levelsOf(video, 3.5, 2000)).toEqual([0.5, 0]);
});

test('a mono jingle does not make the song after it mono', async () => {
  const video = await rendered(joined('b.mp3', [48_000, 1000], [44_100, 300, 400]), { from: 2.5 });
  expect([levelsOf(video, 0.5, 300), levelsOf(video, 0.5, 400)]).toEqual([
    [0.5, 0],
    [0, 0.5],
  ]);
});

test('a lone channel that is marked as the left one is heard on both sides', async () => {
  const song = join(folder, 'left.wav');
  ffmpeg('-f', 'lavfi', '-i', 'aevalsrc=0.5*sin(2*PI*500*t):c=FL:d=1', '-c:a', 'pcm_s24le', song);
  expect(levelsOf(await rendered(song), 0.5, 500)).toEqual([0.5, 0.5]);
});

test('a click track keeps its clicks in place across a change', async () => {
  const [beats, click] = ['c.beats', 'c.wav'].map((name) => join(folder, name));
  writeFileSync(beats, '1\t1\n3\t2\n');
  await analyze(joined('c.mp3', [44_100, 0, 0], [32_000, 0]), { beats, click });
  const wave = readFileSync(click);
  const left = new Int16Array(new Uint8Array(wave.subarray(wave.indexOf('data') + 8)).buffer).filter(
    (_, at) => at % 2 === 0,
  );
  const startAfter = (seconds) => left.findIndex((level, at) => at > seconds * RATE && Math.abs(level) > 500) / RATE;
  expect([startAfter(0), startAfter(2)]).toEqual([expect.closeTo(1, 3), expect.closeTo(3, 3)]);
});
