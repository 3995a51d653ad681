import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hashUnit, smoothNoise } from '../../src/maths/random.js';
import { add, grid, noiseAt, playBand, silence, sine, track } from './signals.js';

function chimes() {
  const samples = silence(20);
  for (let note = 0; note < 40; note++) {
    add(samples, 20 * hashUnit(1, note), 1.5, (t) => 0.2 * sine(400 + 1500 * hashUnit(2, note), t) * Math.exp(-4 * t));
  }
  return samples;
}

describe('sound without a pulse', () => {
  it.each<[string, () => Float32Array]>([
    ['no samples', () => silence(0)],
    ['one sample', () => Float32Array.of(0.5)],
    ['silence', () => silence(20)],
    ['a constant offset', () => silence(20).fill(0.3)],
    ['a tone', () => add(silence(20), 0, 20, (t) => 0.5 * sine(440, t))],
    ['noise', () => add(silence(20), 0, 20, (t) => 0.3 * noiseAt(t))],
    ['gusts', () => add(silence(20), 0, 20, (t) => 0.1 * noiseAt(t) * 3 ** smoothNoise(1, t))],
    [
      'a drone',
      () =>
        add(silence(20), 0, 20, (t) =>
          [110, 165, 277].reduce((sum, hertz) => sum + 0.1 * sine(hertz, t) * (1 + smoothNoise(hertz, t / 3)), 0),
        ),
    ],
    ['wind chimes', chimes],
  ])('has no beats: %s', (_, make) => {
    expect(track(make())).toEqual({ beats: [], beatsPerBar: 4 });
  });

  it('has none under a hint either', () => {
    expect(track(add(silence(20), 0, 20, noiseAt), 120).beats).toEqual([]);
  });

  it('has none between two songs', () => {
    const samples = playBand(playBand(silence(45), grid(0.5, 120, 24)), grid(30.2, 97, 24));
    const { beats } = track(add(samples, 0, 45, (t) => 0.01 * noiseAt(t)));
    expect(beats.filter(({ seconds }) => seconds > 12.1 && seconds < 30.1)).toEqual([]);
    expect(beats.length).toBe(48);
  });
});

describe('whatever the samples and the hint', () => {
  it('beats ascend within the file, and have a place in the bar and a confidence', () => {
    const band = playBand(silence(8), grid(0, 120, 16));
    const damage = fc.array(fc.tuple(fc.nat(band.length - 1), fc.float()), { maxLength: 20 });
    const hint = fc.option(fc.integer({ min: 1, max: 2000 }), { nil: undefined });
    fc.assert(
      fc.property(damage, fc.nat(band.length), hint, (spikes, length, bpmHint) => {
        const samples = band.slice();
        for (const [index, value] of spikes) samples[index] = value;
        const { beats } = track(samples.subarray(0, length), bpmHint);
        beats.forEach(({ seconds, barPosition, confidence }, index) => {
          expect(seconds).toBeGreaterThan(beats[index - 1]?.seconds ?? -1e-9);
          expect(seconds).toBeLessThan((8 * length) / band.length);
          expect([1, 2, 3, 4]).toContain(barPosition);
          expect(confidence >= 0 && confidence <= 1).toBe(true);
        });
      }),
      { endOnFailure: true },
    );
  });
});
