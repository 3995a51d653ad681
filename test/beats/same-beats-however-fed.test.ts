import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createBeatTracker } from '../../src/audio/beats/beat-tracker.js';
import { grid, playBand, silence, track } from './signals.js';

const band = playBand(silence(10.01), grid(0.3, 123, 20));
const expected = track(band);

function expectSameBeats(samples: Float32Array, digits: number) {
  const { beats } = track(samples);
  expect(beats.map((beat) => beat.barPosition)).toEqual(expected.beats.map((beat) => beat.barPosition));
  for (const [index, beat] of beats.entries()) {
    expect(beat.seconds).toBeCloseTo(expected.beats[index].seconds, digits);
    expect(beat.confidence).toBeCloseTo(expected.beats[index].confidence, digits - 2);
  }
}

describe('the same music', () => {
  it('gives the very same beats in chunks of any size', () => {
    expect(expected.beats.length).toBe(20);
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 70_000 }), { minLength: 1 }), (sizes) => {
        const tracker = createBeatTracker();
        for (let from = 0, chunk = 0; from < band.length; from += sizes[chunk++ % sizes.length]) {
          tracker.push(band.subarray(from, from + sizes[chunk % sizes.length]));
        }
        expect(tracker.finish()).toEqual(expected);
      }),
      { numRuns: 10 },
    );
  });

  it.each([-60, -36, 20])('gives the same beats at %d dB', (decibels) => {
    expectSameBeats(
      band.map((sample) => sample * 10 ** (decibels / 20)),
      4,
    );
  });

  it.each([Number.NaN, Number.POSITIVE_INFINITY, 1e9, 3000])('is not lost to one sample of %d', (value) => {
    expectSameBeats(band.with(100_000, value), 2);
  });
});
