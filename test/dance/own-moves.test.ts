import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { footing } from '../../bench/dance/feet.js';
import { record } from '../../bench/dance/measures.js';
import { loadPreset } from '../../src/assets/preset-file.js';
import { LIBRARY_NAMES, libraryMoves } from '../../src/dance/moves/library.js';
import { JOINT } from '../../src/dance/skeleton.js';
import { InputError } from '../../src/errors.js';
import { syntheticScore } from '../support/synthetic-score.js';
import { danceTo, part, poseOf } from './support.js';

const pop = syntheticScore();
const namesIn = (dance) => new Set(dance.moves.map(({ name }) => name));
const load = async (dance) => (await loadPreset({ preset: { dance } })).preset.dance;
const page = (name) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), 'utf8');

test('a preset chooses moves or styles', () => {
  expect(namesIn(danceTo(pop, { moves: ['robot', 'floss'] }))).toEqual(new Set(['robot', 'floss']));
  for (const name of namesIn(danceTo(pop, { styles: ['rock'] }))) {
    const { styles, cue } = libraryMoves()[name];
    expect(cue ?? styles.find((style) => style === 'rock'), name).toBeDefined();
  }
});

test("the manual's own move is accepted, and danced without being listed", async () => {
  const preset = parse(/```yaml\n(.*?customMoves.*?)```/s.exec(page('dance.md').split('## A move of your own')[1])[1]);
  const [name] = Object.keys(preset.dance.customMoves);
  const settings = await load(preset.dance);
  for (let seed = 0; seed < 20; seed++) expect(namesIn(danceTo(pop, settings, seed))).toContain(name);
});

test('the manual shows every move', () => {
  expect([...page('moves.md').matchAll(/^## (.*)/gm)].map(([, name]) => name)).toEqual(LIBRARY_NAMES);
});

test('a hand goes where its key says, and two hands meet in a clap', () => {
  const score = syntheticScore({ form: [part(4)] });
  const poseIn = (move) => poseOf(danceTo(score, { customMoves: { own: move }, moves: ['own'] }), 2);
  const { positions, rotations, hands } = poseIn({ arms: [{ at: [45, 10, 30], hand: 'point', touch: true }] });
  const wrist = positions[JOINT.leftHand]
    .clone()
    .sub(positions[JOINT.chest])
    .applyQuaternion(rotations[JOINT.chest].invert());
  expect(wrist.distanceTo({ x: 0.45, y: 0.25, z: 0.3 })).toBeLessThan(0.005);
  expect(hands[0]).toMatchObject({ index: 0, others: 1 });
  const clapped = poseIn({ arms: ['clap', 'wide'] }).positions;
  expect(clapped[JOINT.leftHand].distanceTo(clapped[JOINT.rightHand])).toBeLessThan(0.12);
});

test.each([
  [{ moves: ['moonwlak'] }, /dance\.moves\.0.*moonwlak.*moonwalk/],
  [{ styles: ['polka'] }, /dance\.styles\.0.*groove, disco/],
  [{ moves: ['constructor'] }, /no move "constructor"/],
  [{ customMoves: { a: { hips: [{ sied: 1 }] } } }, /hips\.0\.sied.*"side"/],
  [{ customMoves: { a: { arms: ['clapp'] } } }, /arms\.0.*clap,/],
  [{ customMoves: { a: { arms: [{ at: [0, 900, 0] }] } } }, /arms\.0/],
  [{ customMoves: { a: { hips: [{}, {}, {}] } } }, /3 keys do not fit 4 counts/],
  [{ customMoves: { a: { hips: [null] } } }, /first key cannot be null/],
  [{ customMoves: { a: { arms: [{ at: [30, 0, 30], hand: 'claw' }] } } }, /arms\.0.*hand.*fist/],
])('%j is refused with its cause', async (dance, message) => {
  await expect(load(dance)).rejects.toThrow(message);
});

test('a spin that drags a foot is declared a slide', () => {
  const settings = { customMoves: { drag: { spin: { from: 0, to: 3 } } }, moves: ['drag', 'waltz-turn', 'spin'] };
  for (const { name, slide } of danceTo(pop, settings).moves) expect(slide).toBe(name === 'drag' ? true : undefined);
});

test('garbage for a move is refused or danced', async () => {
  const field = fc.constantFrom(...Object.keys(libraryMoves().jump), 'spin', 'facing', 'arms');
  await fc.assert(
    fc.asyncProperty(fc.dictionary(field, fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 }), async (own) => {
      const settings = await load({ customMoves: { own }, moves: ['own'] }).catch((error) => error);
      if (settings instanceof Error) expect(settings).toBeInstanceOf(InputError);
      else expect(poseOf(danceTo(pop, settings), 20).positions[JOINT.head].y).toBeGreaterThan(1);
    }),
  );
});

test('no valid move can break a joint, leave the numbers or go through the floor', () => {
  const within = (min, max) => fc.integer({ min, max });
  const keys = (fields) => fc.array(fc.record(fields), { minLength: 4, maxLength: 4 });
  const turn = { bend: within(-30, 40), turn: within(-45, 45), tilt: within(-20, 20) };
  const arm = keys({ at: fc.tuple(within(-30, 75), within(-55, 55), within(-30, 55)), elbow: within(-20, 170) });
  const foot = keys({ out: within(-70, 80), forward: within(-70, 80), up: within(0, 70), heel: within(-40, 65) });
  const hips = keys({ ...turn, side: within(-25, 25), up: within(-35, 12) });
  const move = fc.record({ hips, chest: keys(turn), head: keys(turn), leftArm: arm, rightArm: arm, leftFoot: foot });
  const score = syntheticScore({ form: [part(1)] });
  const property = fc.property(move, (own) => {
    const recording = record(danceTo(score, { customMoves: { own }, moves: ['own'] }), 2);
    expect(recording.positions.every(Number.isFinite)).toBe(true);
    expect(recording.brokenLimits).toEqual([]);
    expect(recording.intrusions).toEqual([]);
    expect(footing(recording).depth).toBeLessThan(0.01);
  });
  fc.assert(property, { numRuns: 25 });
});
