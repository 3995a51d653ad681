import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { render } from '../../src/index.js';
import { excerptOf } from '../../src/jobs/excerpt.js';
import { layoutOf } from '../../src/jobs/layout.js';
import { frameSeconds } from '../../src/video/timing.js';
import { clickNear, clickSong, decodeFrames, decodeSound, meanDifference, probe } from '../support/media.js';
import { scratchFolder } from '../support/scratch.js';
import { syntheticScore } from '../support/synthetic-score.js';

const part = (kind, energy, bars) => ({ kind, label: kind, energy, bars });

function stretchFor(score, name, bounds = {}) {
  const layout = layoutOf({}, name);
  const { firstFrame, frameCount } = excerptOf(score, layout, bounds);
  return { start: frameSeconds(firstFrame, layout.rate), seconds: frameSeconds(frameCount, layout.rate) };
}

test('each target has its shape', () => {
  const sizes = ['youtube', 'shorts', 'tiktok', 'reels', 'square', 'canvas']
    .map((name) => layoutOf({}, name))
    .map(({ width, height }) => `${width}x${height}`);
  expect(sizes).toEqual(['1920x1080', '1080x1920', '1080x1920', '1080x1920', '1080x1080', '594x1056']);
  expect(() => layoutOf({ fps: { numerator: 12, denominator: 1 } }, 'reels')).toThrow('reels takes 23 to 60');
});

test('a Short is the strongest 59 s, from the start of its section, unless a stretch is given', () => {
  const score = syntheticScore({ form: [part('verse', 0.4, 50), part('chorus', 1, 32), part('outro', 0.3, 40)] });
  expect(stretchFor(score, 'shorts')).toEqual({ start: 100, seconds: 58 });
  expect(stretchFor(score, 'shorts', { from: 5, to: 95 })).toEqual({ start: 5, seconds: 90 });
  expect(() => stretchFor(score, 'shorts', { from: 0, to: 200 })).toThrow('at most 180 s');
  expect(stretchFor(score, 'shorts', { from: 10 }).seconds).toBe(59);
  expect(stretchFor(score, 'canvas', { from: 8.1 }).seconds).toBeCloseTo(6);
  expect(stretchFor(score, 'reels', { from: 1.1, to: 4.1 }).seconds).toBe(3);
  expect(stretchFor(score, 'youtube').seconds).toBe(244);
});

test('a canvas is a whole number of bars, from 3 to 8 s, at any tempo', () => {
  fc.assert(
    fc.property(fc.integer({ min: 50, max: 220 }), fc.constantFrom(3, 4), (bpm, beatsPerBar) => {
      const { seconds } = stretchFor(syntheticScore({ bpm, beatsPerBar, form: [part('chorus', 1, 12)] }), 'canvas');
      const barSeconds = (60 * beatsPerBar) / bpm;
      return (
        seconds >= 3 &&
        seconds <= 8 &&
        Math.abs(seconds - Math.round(seconds / barSeconds) * barSeconds) <= 1 / 60 + 1e-9
      );
    }),
  );
});

test('several targets come from one run; Reels has no edit list and is still in time', async () => {
  const { outputs } = await render(clickSong(3.2), {
    target: ['reels', 'square'],
    size: '36x36',
    fps: 24,
    output: join(scratchFolder(), 'out.mp4'),
  });
  expect(outputs.map(({ path }) => [basename(path), probe(path).video.width, probe(path).video.height])).toEqual([
    ['out-reels.mp4', 36, 64],
    ['out-square.mp4', 36, 36],
  ]);
  expect(outputs.map(({ path }) => readFileSync(path).includes('elst'))).toEqual([false, true]);
  expect(clickNear(decodeSound(outputs[0].path), 2).seconds).toBeCloseTo(2, 2.3);
});

test('a canvas is silent, and its last frame leads into its first like any other', async () => {
  const output = join(scratchFolder(), 'out.mp4');
  await render(clickSong(20), { target: 'canvas', size: '90x160', fps: 24, output });
  expect(probe(output).audio).toBeUndefined();
  const frames = decodeFrames(output);
  const steps = frames.slice(1).map((frame, index) => meanDifference(frame, frames[index]));
  expect(meanDifference(frames.at(-1), frames[0])).toBeLessThan(Math.max(...steps) * 1.1);
});
