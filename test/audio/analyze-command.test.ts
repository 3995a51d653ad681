import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, it, vi } from 'vitest';
import { analyze } from '../../src/analyze.js';
import { runCli } from '../support/cli.js';
import { ffmpeg } from '../support/media.js';
import { scratchFolder } from '../support/scratch.js';
import { CLICKS } from './signals.js';

const folder = scratchFolder();
const at = (name) => join(folder, name);
const song = at('song.wav');
ffmpeg(...CLICKS, song, '-af', 'volume=0', at('silence.wav'));

it('prints JSON, and writes beats that read back the same', async () => {
  const { status, stdout } = await runCli(['analyze', song, '--json', '-o', at('song.beats')]);
  const analysis = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(Object.keys(analysis)).toEqual(['duration', 'bpm', 'metre', 'confidence', 'beats', 'downbeats', 'sections']);
  expect(analysis).toMatchObject({ duration: 6, sections: [{ start: 0, end: 6, label: 'A', energy: 1 }] });
  expect(analysis.beats.length).toBeGreaterThanOrEqual(11);
  expect(await analyze(song, { beats: at('song.beats') })).toEqual({ ...analysis, confidence: expect.any(Number) });
});

it('prints a summary', async () => {
  writeFileSync(at('waltz.txt'), '\ufeff1\t1\r\n1.6\t2\r\n2.2\t3\r\n\r\n2.8\t1\r\n');
  const { stdout } = await runCli(['analyze', song, '--beats', at('waltz.txt')]);
  expect(stdout).toMatch(/^0:06\.0, 100 BPM, 3 beats to the bar, .*\n\n.*\n +0:00\.0 +2 +A +chorus +1\.00/);
});

it('follows a tempo hint, and refuses a wrong one', async () => {
  expect((await analyze(song, { bpm: 60 })).bpm).toBeCloseTo(60, 0);
  await expect(analyze(song, { bpm: 0 })).rejects.toThrow('--bpm must be from 30 to 300');
});

it('says when beats lie past the end', async () => {
  const onNote = vi.fn();
  writeFileSync(at('long.beats'), '5\n5.5\n6.5\n7\n');
  expect((await analyze(song, { beats: at('long.beats'), onNote })).beats).toEqual([5, 5.5]);
  expect(onNote).toHaveBeenCalledWith(expect.stringContaining('the 2 beats'));
  writeFileSync(at('late.beats'), '7\n7.5\n');
  await expect(analyze(song, { beats: at('late.beats') })).rejects.toThrow(/Every beat in .* is after/);
});

it('clicks on the very sample of each beat, louder on the downbeat', async () => {
  writeFileSync(at('two.beats'), '0.99\t1\n2.5\t2\n');
  await analyze(at('silence.wav'), { beats: at('two.beats'), click: at('click.wav') });
  const left = new Float32Array(
    new Uint8Array(ffmpeg('-i', at('click.wav'), '-af', 'pan=mono|c0=c0', '-f', 'f32le', '-')).buffer,
  );
  expect(left.length / 48_000).toBeCloseTo(6, 3);
  const [first, second] = [0, 2].map((from) =>
    left.findIndex((sample, index) => index > from * 48_000 && sample > 0.01),
  );
  expect([first, second]).toEqual([0.99 * 48_000 + 1, 2.5 * 48_000 + 1]);
  const peak = (start) => Math.max(...left.subarray(start, start + 100));
  expect(peak(first)).toBeGreaterThan(1.2 * peak(second));
});

it('plots sound in colour, and silence without', async () => {
  const colourfulShare = async (name) => {
    await analyze(at(`${name}.wav`), { plot: at(`${name}.png`) });
    const { data } = PNG.sync.read(readFileSync(at(`${name}.png`)));
    let count = 0;
    for (let byte = 0; byte < data.length; byte += 4) if (data[byte + 2] - data[byte] > 80) count++;
    return (4 * count) / data.length;
  };
  expect(await colourfulShare('song')).toBeGreaterThan(0.15);
  expect(await colourfulShare('silence')).toBeLessThan(0.01);
});

it('refuses a bad output before writing any', async () => {
  const output = at('never.beats');
  await expect(analyze(song, { output, click: song, force: true })).rejects.toThrow(/it is an input/);
  await expect(analyze(song, { output, plot: at('plot.jpg') })).rejects.toThrow(/must end in \.png/);
  expect(existsSync(output)).toBe(false);
  expect(await runCli(['analyze', at('missing.mp3')])).toMatchObject({ status: 2, stdout: '' });
});
