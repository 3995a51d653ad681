import fc from 'fast-check';
import { expect, test } from 'vitest';
import { record } from '../../bench/dance/measures.js';
import { libraryMoves } from '../../src/dance/moves/library.js';
import { STYLES } from '../../src/dance/moves/move-format.js';
import { JOINT } from '../../src/dance/skeleton.js';
import { POP_FORM, syntheticScore } from '../support/synthetic-score.js';
import { anyScore, anySeed, danceTo, moveAt, part, poseOf, speedBetween } from './support.js';

const library = libraryMoves();
const pop = syntheticScore();
const [drop, lull, chorus] = pop.sections.slice(3);
const cueAt = (dance, seconds) => library[moveAt(dance, seconds)].cue;
const shareOf = (dance, isCounted) =>
  dance.moves.reduce((sum, { name, start, end }) => sum + (isCounted(name) ? end - start : 0), 0) /
  dance.moves.at(-1).end;

test('the library has at least 32 moves, and several in each style', () => {
  const ordinary = Object.values(library).filter(({ cue }) => !cue);
  expect(ordinary.length).toBeGreaterThanOrEqual(32);
  for (const style of STYLES) expect(ordinary.filter(({ styles }) => styles.includes(style)).length).toBeGreaterThan(4);
});

test('moves cover the song without gaps', () => {
  fc.assert(
    fc.property(anyScore, anySeed, (score, seed) => {
      const { moves } = danceTo(score, {}, seed);
      expect([...moves.map(({ start }) => start), score.durationSeconds]).toEqual([0, ...moves.map(({ end }) => end)]);
    }),
    { numRuns: 25 },
  );
});

test('moves change on bar lines', () => {
  for (const { start } of danceTo(pop).moves) expect(start % 2).toBe(0);
});

test.each([
  ['one long section', { form: [part(90)] }],
  ['one short section repeated', { form: Array(24).fill(part(4)) }],
  ['a slow song', { bpm: 60, form: [part(40, 0.6)] }],
  ['a fast song', { bpm: 200, form: [part(128)] }],
  ['a waltz', { bpm: 170, beatsPerBar: 3, form: [part(150)] }],
  ['a pop song', { form: [...POP_FORM, ...POP_FORM] }],
])('%s has at least 12 moves, none for a fifth of the time', (_, song) => {
  const score = syntheticScore(song);
  fc.assert(
    fc.property(anySeed, (seed) => {
      const dance = danceTo(score, {}, seed);
      const names = [...new Set(dance.moves.map(({ name }) => name))];
      expect(names.length).toBeGreaterThanOrEqual(12);
      expect(Math.max(...names.map((name) => shareOf(dance, (other) => other === name)))).toBeLessThan(0.2);
    }),
    { numRuns: 8 },
  );
});

test('a returning section brings its routine back', () => {
  const dance = danceTo(pop);
  const routine = ({ start }) => [3, 5, 9, 13].map((after) => moveAt(dance, start + after));
  expect(routine(chorus)).toEqual(routine(drop));
  expect(new Set(routine(chorus)).size).toBeGreaterThan(1);
});

test('a song opens and ends on a pose, and a jump tops out on the drop', () => {
  const dance = danceTo(pop, { moves: ['two-step', 'jump'] });
  const heights = [-0.1, 0, 0.1].map((after) => poseOf(dance, drop.start + after).positions[JOINT.hips].y);
  expect(heights[1]).toBeGreaterThan(Math.max(1.25, heights[0], heights[2]));
  expect([0, drop.start, 79.9].map((seconds) => cueAt(danceTo(pop), seconds))).toEqual(['opening', 'drop', 'finale']);
});

test('a spin turns right round', () => {
  const dance = danceTo(pop, { moves: ['two-step', 'spin'] });
  const facing = (seconds) => 1 - 2 * poseOf(dance, seconds).rotations[JOINT.hips].y ** 2;
  expect(facing(drop.start - 0.5)).toBeLessThan(-0.9);
  expect(facing(drop.start)).toBeGreaterThan(0.9);
});

test('a break freezes for a moment, then moves gently', () => {
  const dance = danceTo(pop);
  const recording = record(
    { moves: [], poseAt: (dancer, seconds, pose) => dance.poseAt(dancer, lull.start + seconds, pose) },
    6,
  );
  expect(cueAt(dance, lull.start + 0.1)).toBe('freeze');
  expect(speedBetween(recording, 0.5, 1)).toBeLessThan(0.03);
  expect(speedBetween(recording, 2.5, 5.5)).toBeGreaterThan(0.1);
});

test('drops and breaks are heard even when the sections miss them', () => {
  const dance = danceTo({ ...pop, sections: [{ ...pop.sections[1], start: 0, end: pop.durationSeconds }] });
  expect([lull, chorus].map(({ start }) => cueAt(dance, start + 0.1))).toEqual(['freeze', 'drop']);
});

test.each([
  ['waltz', { bpm: 150, beatsPerBar: 3, form: [part(40)] }],
  ['rock', { bpm: 170, form: [part(48)] }],
  ['slow-sway', { bpm: 70, form: [part(16, 0.3), part(4, 1)] }],
])('%s suits its music', (style, song) => {
  const score = syntheticScore(song);
  const dance = danceTo({ ...score, accents: { ...score.accents, kick: score.accents.onset } });
  expect(shareOf(dance, (name) => library[name].styles.includes(style))).toBeGreaterThan(
    0.5 * shareOf(dance, (name) => !library[name].cue),
  );
});

test('a seed fixes the routine, and another gives another', () => {
  expect(danceTo(pop, {}, 7).moves).toEqual(danceTo(pop, {}, 7).moves);
  expect(danceTo(pop, {}, 8).moves).not.toEqual(danceTo(pop, {}, 7).moves);
});

test.each(['choreographed', 'classic'])('a %s pose does not depend on what was asked before', (engine) => {
  const settings = { engine, crew: { size: 3 } };
  const used = danceTo(pop, settings);
  fc.assert(
    fc.property(fc.nat(2), fc.double({ min: -5, max: 90, noNaN: true }), (dancer, seconds) => {
      expect(poseOf(used, seconds, dancer)).toEqual(poseOf(danceTo(pop, settings), seconds, dancer));
    }),
    { numRuns: 15 },
  );
});

test('nothing pops where one move gives way to the next', () => {
  const dance = danceTo(pop, { crew: { size: 2 } });
  for (const [dancer, seconds] of [0, 1].flatMap((each) => dance.moves.map(({ start }) => [each, start]))) {
    const [before, after] = [-1e-6, 1e-6].map((step) => poseOf(dance, seconds + step, dancer));
    expect(Math.max(...before.positions.map((place, joint) => place.distanceTo(after.positions[joint])))).toBeLessThan(
      1e-3,
    );
    expect(after.ears[0].nod).toBeCloseTo(before.ears[0].nod, 3);
  }
});

test('a moment of sound, or none, still has a pose', () => {
  for (const durationSeconds of [0.01, 0.4]) {
    const level = new Uint8Array(Math.round(durationSeconds * 50)).fill(200);
    const envelopes = { loudness: level, bass: level, mid: level, treble: level };
    const sections = [{ ...pop.sections[0], end: durationSeconds }];
    for (const engine of ['choreographed', 'classic']) {
      const dance = danceTo({ ...pop, durationSeconds, bpm: 0, beats: [], envelopes, sections }, { engine });
      expect(poseOf(dance, 0).positions[JOINT.head].y).toBeGreaterThan(1.2);
      expect(dance.moves.at(-1).end).toBe(durationSeconds);
    }
  }
});
