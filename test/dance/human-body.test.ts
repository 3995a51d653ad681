import fc from 'fast-check';
import { Quaternion } from 'three';
import { expect, test } from 'vitest';
import { footing } from '../../bench/dance/feet.js';
import { record, topSpeed } from '../../bench/dance/measures.js';
import { jointAngles, jointRotation, LIMITS } from '../../src/dance/body/limits.js';
import { libraryMoves } from '../../src/dance/moves/library.js';
import { JOINT, OFFSETS, PARENTS } from '../../src/dance/skeleton.js';
import { syntheticScore } from '../support/synthetic-score.js';
import { anyScore, anySeed, danceTo, part, poseOf } from './support.js';

function expectHuman(recording) {
  expect(recording.positions.every(Number.isFinite)).toBe(true);
  expect(recording.brokenLimits).toEqual([]);
  expect(recording.intrusions).toEqual([]);
  expect(topSpeed(recording).speed).toBeLessThan(12);
  expect(footing(recording).depth).toBeLessThan(0.01);
}

test('limits, speed and contact hold from 50 to 220 BPM and across tempo changes', () => {
  const property = fc.property(anyScore, anySeed, (score, seed) => {
    const recording = record(danceTo(score, {}, seed), score.durationSeconds);
    expectHuman(recording);
    expect(footing(recording).skating).toBeLessThan(0.01);
    expect(footing(recording).grounded).toBeGreaterThan(score.durationSeconds > 25 ? 0.8 : 0.6);
  });
  fc.assert(property, { numRuns: 14 });
});

test('the classic figure stays human too', () => {
  const property = fc.property(anyScore, anySeed, (score, seed) =>
    expectHuman(record(danceTo(score, { engine: 'classic' }, seed), score.durationSeconds)),
  );
  fc.assert(property, { numRuns: 3 });
});

test.each(Object.entries(libraryMoves()))('%s is human at its fastest tempo', (name, move) => {
  const score = syntheticScore({ bpm: move.maxBpm, form: [part(2)] });
  const recording = record(danceTo(score, { moves: [name] }), score.durationSeconds);
  expectHuman(recording);
  expect(footing(recording).skating).toBeLessThan(0.01);
});

test('every bone is where its parent carries it', () => {
  const dances = ['choreographed', 'classic'].map((engine) => danceTo(syntheticScore(), { engine }));
  fc.assert(
    fc.property(fc.constantFrom(...dances), fc.integer({ min: -500, max: 9000 }), (dance, hundredths) => {
      const { positions, rotations } = poseOf(dance, hundredths / 100);
      for (let joint = 1; joint < positions.length; joint++) {
        const carried = OFFSETS[joint]
          .clone()
          .applyQuaternion(rotations[PARENTS[joint]])
          .add(positions[PARENTS[joint]]);
        expect(carried.distanceTo(positions[joint])).toBeLessThan(1e-6);
      }
    }),
  );
});

test('joint angles describe real rotations', () => {
  const bentKnee = new Quaternion().setFromAxisAngle({ x: 1, y: 0, z: 0 }, 1);
  expect(jointAngles(JOINT.leftLowerLeg, bentKnee, [0, 0, 0])[0]).toBeCloseTo(1);
  const share = fc.double({ min: 0.1, max: 0.9, noNaN: true });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 18 }), fc.tuple(share, share, share), (joint, shares) => {
      const angles = LIMITS[joint].map(([low, high], axis) => low + (high - low) * shares[axis]);
      const back = jointAngles(joint, jointRotation(joint, angles, new Quaternion()), [0, 0, 0]);
      for (const axis of [0, 1, 2]) expect(back[axis]).toBeCloseTo(angles[axis]);
    }),
  );
});

test('the measures catch a backward knee and a hand in the helmet', () => {
  const poseAt = (_dancer, _seconds, pose) => {
    pose.rotations[JOINT.leftLowerLeg].setFromAxisAngle({ x: 1, y: 0, z: 0 }, -0.2);
    pose.positions[JOINT.leftHand].copy(pose.positions[JOINT.head]).y += 0.1;
    return pose;
  };
  expect(record({ moves: [], poseAt }, 1 / 60)).toMatchObject({ brokenLimits: [0], intrusions: [0] });
});
