import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { add, grid, playBand, silence, sine, track } from './signals.js';

function expectTimes(found: { seconds: number }[], times: number[], toleranceSeconds: number) {
  expect(found.length).toBe(times.length);
  expect(Math.max(...found.map(({ seconds }, index) => Math.abs(seconds - times[index])))).toBeLessThan(
    toleranceSeconds,
  );
}

describe('the beat tracker', () => {
  it('finds every beat of a steady band within 10 ms, with its bars, and none in the silence around it', () => {
    const song = fc.record({ bpm: fc.integer({ min: 8500, max: 16500 }), start: fc.integer({ min: 0, max: 4000 }) });
    fc.assert(
      fc.property(song, ({ bpm, start }) => {
        const times = grid(start / 1000, bpm / 100, 32);
        const { beats, beatsPerBar } = track(playBand(silence(times[31] + 4), times));
        expectTimes(beats, times, 0.01);
        expect(beatsPerBar).toBe(4);
        expect(beats.map((beat) => beat.barPosition)).toEqual(times.map((_, beat) => (beat % 4) + 1));
        expect(Math.min(...beats.slice(2, -2).map((beat) => beat.confidence))).toBeGreaterThan(0.8);
      }),
      { numRuns: 8, endOnFailure: true },
    );
  });

  it('hears a waltz', () => {
    const times = grid(0.4, 140, 36);
    const { beats, beatsPerBar } = track(playBand(silence(17), times, 3));
    expect(beatsPerBar).toBe(3);
    expect(beats.map((beat) => beat.barPosition)).toEqual(times.map((_, beat) => (beat % 3) + 1));
  });

  it.each([
    [1000, 0.05, 220],
    [2500, 0.02, 440],
    [60, 0.1, 110],
  ])('gives exactly the clicks of a short file: %d Hz clicks over a tone of level %d', (hertz, level, toneHertz) => {
    const times = grid(0.5, 120, 11);
    const samples = add(silence(6), 0, 6, (t) => level * sine(toneHertz, t));
    for (const start of times) add(samples, start, 0.1, (t) => 0.8 * sine(hertz, t) * Math.exp(-60 * t));
    expectTimes(track(samples).beats, times, 0.012);
  });

  it('follows a band that speeds up', () => {
    const times = Array.from({ length: 48 }, (_, beat) => 0.5 + 0.6 * beat - 0.0018 * beat ** 2);
    expectTimes(track(playBand(silence(26), times)).beats, times, 0.025);
  });

  it('follows a sudden change of tempo', () => {
    const times = [...grid(0.5, 100, 32), ...grid(19.7, 137, 32)];
    expectTimes(track(playBand(silence(35), times)).beats, times, 0.015);
  });

  it.each([0, 0.05])('keeps the grid and the bars through a break that holds a tone of level %d', (level) => {
    const times = grid(0.3, 127.3, 96);
    const samples = playBand(playBand(silence(47), times.slice(0, 32)), times.slice(64));
    const { beats } = track(add(samples, times[32], times[64] - times[32], (t) => level * sine(330, t)));
    expectTimes(beats, times, 0.01);
    const periods = beats.slice(1).map((beat, index) => beat.seconds - beats[index].seconds);
    expect(Math.max(...periods) - Math.min(...periods)).toBeLessThan(1e-6);
    expect(beats.map((beat) => beat.barPosition)).toEqual(times.map((_, beat) => (beat % 4) + 1));
    expect(beats[48].confidence).toBeLessThan(0.2);
  });

  it.each([45, 90, 180])('takes a hint of %d BPM for a band at 90', (hint) => {
    const { beats } = track(playBand(silence(28), grid(0.5, 90, 40)), hint * 1.04);
    expect(beats.length).toBeGreaterThan(0.4 * hint);
    for (const [index, beat] of beats.slice(1).entries()) {
      expect(Math.abs(beat.seconds - beats[index].seconds - 60 / hint)).toBeLessThan(0.015);
    }
  });

  it('stays on the grid across the blocks of a long recording', () => {
    const bars = playBand(silence(8), grid(0.25, 120, 16));
    const samples = silence(496);
    for (let from = 0; from < samples.length; from += bars.length) samples.set(bars, from);
    expectTimes(track(samples).beats, grid(0.25, 120, 992), 0.01);
  });
});
