import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createAmounts } from '../../src/deform/amounts.js';
import { lullsInSong, lullsInVisits } from '../../src/deform/lulls.js';
import { deformerSettings, SOURCES } from '../../src/deform/settings.js';
import { travelOf } from '../../src/deform/sources.js';
import { createBeatClock } from '../../src/score/beat-clock.js';
import { syntheticScore } from '../support/synthetic-score.js';

const songOf = (score, lulls = lullsInSong(score)) => ({ score, clock: createBeatClock(score), lulls });
/** Its drop runs from 32 to 48 s, and its break from 48 to 56 s. */
const POP = songOf(syntheticScore());
const amountsOf = (fields, song = POP, loop = undefined) => createAmounts(deformerSettings.parse(fields), song, loop);
const sweep = (from, to, read) => Array.from({ length: (to - from) * 20 }, (_, step) => read(from + step / 20));

test('by default the bass waves it, hits ripple it and breaks melt it', () => {
  const at = amountsOf({});
  expect(at(40).wave.amplitude).toBeGreaterThan(2 * at(2).wave.amplitude);
  expect(at(40.001).ripples.at(-1)).toEqual({ progress: expect.closeTo(0.0011, 4), amplitude: 0.2 });
  expect(Math.max(...sweep(0, 48, (t) => at(t).melt), ...sweep(56, 80, (t) => at(t).melt))).toBe(0);
  expect(Math.max(...sweep(48, 56, (t) => at(t).melt))).toBe(1);
});

test('a song without breaks melts in its quietest part', () => {
  const form = [0.8, 0.3, 0.8].map((energy) => ({ kind: 'verse', label: 'A', energy, bars: energy < 0.5 ? 4 : 8 }));
  expect(lullsInSong(syntheticScore({ form }))).toEqual([{ start: 16, end: 24 }]);
});

test('a guest is seen whole, melts, and is whole again before it leaves', () => {
  fc.assert(
    fc.property(fc.integer({ min: 4, max: 50 }), (length) => {
      const at = amountsOf({}, songOf(POP.score, lullsInVisits([{ start: 10, end: 10 + length }])));
      const melts = sweep(10, 10 + length, (t) => at(t).melt);
      expect(Math.max(...melts.slice(0, 24), ...melts.slice(-12))).toBe(0);
      expect(Math.max(...melts)).toBe(1);
      expect(Math.max(...melts.map((melt, step) => Math.abs(melt - (melts[step - 1] ?? 0))))).toBeLessThan(0.08);
    }),
  );
});

test('a bound speed is integrated', () => {
  const travel = travelOf({ follows: 'energy', min: 1, max: 3 }, POP);
  expect(travel(8)).toBeCloseTo(8 * 1.5, 6);
  expect(travel(46) - travel(36)).toBeCloseTo(10 * 3, 6);
});

test('whatever a speed follows, nothing jumps, and the order of asking does not matter', () => {
  fc.assert(
    fc.property(fc.constantFrom(...SOURCES), fc.double({ min: 0, max: 80, noNaN: true }), (follows, seconds) => {
      const [fresh, used] = [0, 1].map(() => travelOf({ follows, min: 1, max: 4 }, POP));
      used(79);
      expect(used(seconds)).toBe(fresh(seconds));
      expect(fresh(seconds + 0.01) - fresh(seconds)).toSatisfy((step) => step > 0.0099 && step < 0.0401);
    }),
  );
});

test('a time hours in is exact', () => {
  const score = { ...POP.score, durationSeconds: 36_000 };
  const travel = travelOf({ follows: 'energy', min: 0, max: 1 }, { ...POP, score });
  expect(travel(35_000) - travel(100)).toBeCloseTo(34_900 * 0.3, 4);
});

test('however fast the hits, a ripple runs its whole way', () => {
  const at = amountsOf({}, songOf(syntheticScore({ bpm: 600 })));
  const frames = sweep(0, 15, (t) => at(t).ripples);
  frames.slice(1).forEach((now, step) => {
    const lost = frames[step].filter((old) => !now.some(({ progress }) => progress > old.progress));
    for (const { progress } of lost) expect(progress).toBeGreaterThan(0.92);
  });
  expect(Math.max(...frames.map(({ length }) => length))).toBe(2);
});

test('a loop ends on the wave that it began with, and never melts half way', () => {
  const at = amountsOf({}, POP, { start: 47, end: 52.3 });
  expect(Math.cos(2 * Math.PI * (at(52.3).wave.phase - at(47).wave.phase))).toBeCloseTo(1, 6);
  expect(at(52).melt).toBe(0);
});

test('changing one field of a binding keeps the others', () => {
  const { wave } = deformerSettings.parse({ wave: { amplitude: { max: 0.2 } } });
  expect(wave.amplitude).toEqual({ follows: 'bass', min: 0.003, max: 0.2 });
  expect(() => deformerSettings.parse({ wave: { amplitude: { follows: 'tuba' } } })).toThrow(/bass, mid/);
});
