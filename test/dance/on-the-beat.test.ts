import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CONTROLS } from '../../bench/dance/controls.js';
import { heightOf, record } from '../../bench/dance/measures.js';
import { beatAlignment } from '../../bench/dance/rhythm.js';
import { judge } from '../../bench/dance/targets.js';
import { JOINT } from '../../src/dance/skeleton.js';
import { syntheticScore } from '../support/synthetic-score.js';
import { anySeed, barsOf, beatTimes, danceTo, part, poseOf, speedBetween } from './support.js';

const missed = (dance, score) =>
  judge(record(dance, score.durationSeconds), score, barsOf(score))
    .filter(({ met }) => met === false)
    .map(({ name }) => name);

test('a song with quiet and loud parts meets every target', () => {
  const score = syntheticScore({ bpm: 124 });
  expect(missed(danceTo(score), score)).toEqual([]);
});

test('the classic figure, white noise and a frozen pose miss the beat', () => {
  const score = syntheticScore({ form: [part(6)] });
  for (const control of [danceTo(score, { engine: 'classic' }), ...Object.values(CONTROLS)]) {
    expect(missed(control, score)).toEqual(expect.arrayContaining(['align', '+sweep']));
  }
});

test('motion lands on the beat from 80 to 140 BPM, in four and in three', () => {
  const property = fc.property(
    fc.integer({ min: 80, max: 140 }),
    fc.constantFrom(3, 4),
    anySeed,
    (bpm, beatsPerBar, seed) => {
      const score = syntheticScore({ bpm, beatsPerBar, form: [part(16)] });
      const aligned = beatAlignment(record(danceTo(score, {}, seed), score.durationSeconds), beatTimes(score));
      expect(aligned.score).toBeGreaterThan(0.7);
      expect(aligned.aboveSweep).toBeGreaterThan(0.3);
      expect(Math.abs(aligned.peakSeconds)).toBeLessThan(0.035);
    },
  );
  fc.assert(property, { numRuns: 5 });
});

const JUST_BOUNCE = { customMoves: { bounce: {} }, moves: ['bounce'] };

test.each([
  [120, 1],
  [180, 2],
])('at %d BPM the knees give deepest on every %d beats', (bpm, beats) => {
  const score = syntheticScore({ bpm, form: [part(4)] });
  const recording = record(danceTo(score, JUST_BOUNCE), score.durationSeconds);
  const period = (beats * 3600) / bpm;
  for (const count of [2, 3, 4]) {
    const heights = Array.from({ length: period }, (_, frame) =>
      heightOf(recording, (count - 0.5) * period + frame, JOINT.hips),
    );
    expect(Math.abs(heights.indexOf(Math.min(...heights)) - period / 2)).toBeLessThanOrEqual(1);
  }
});

test('a strong accent between the beats gets a hit that peaks on it', () => {
  const [plain, accented] = [0, 1].map(() => syntheticScore({ form: [part(4)] }));
  accented.accents.onset.splice(6, 0, { seconds: 2.75, strength: 1 });
  const [without, withHit] = [plain, accented].map((score) => danceTo(score, JUST_BOUNCE));
  const differences = Array.from({ length: 100 }, (_, step) =>
    poseOf(without, 2.25 + step / 100).rotations[JOINT.chest].angleTo(
      poseOf(withHit, 2.25 + step / 100).rotations[JOINT.chest],
    ),
  );
  expect(Math.max(...differences)).toBeGreaterThan(0.15);
  expect(differences.indexOf(Math.max(...differences))).toBe(50);
});

test('silence only breathes, and music without a beat sways by its loudness', () => {
  const score = { ...syntheticScore({ form: [part(5, 0.25), part(5, 1), part(5, 0)] }), beats: [], bpm: 0 };
  const dance = danceTo(score);
  const recording = record(dance, score.durationSeconds);
  const [quiet, loud, silent] = [3, 13, 24].map((from) => speedBetween(recording, from, from + 5));
  expect(loud).toBeGreaterThan(1.3 * quiet);
  expect(loud).toBeLessThan(0.5);
  expect(silent).toBeGreaterThan(0.001);
  expect(silent).toBeLessThan(0.03);
  expect(dance.moves.at(-1).name).toBe('breathe');
});
