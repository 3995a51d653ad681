import { Quaternion } from 'three';
import { expect, test } from 'vitest';
import { record } from '../../bench/dance/measures.js';
import { localRotation } from '../../src/dance/body/kinematics.js';
import { impulseResponse, timeToPeak } from '../../src/dance/body/spring.js';
import { CLASSIC_SPRING } from '../../src/dance/classic/classic.js';
import { impulsesOf } from '../../src/dance/classic/impulses.js';
import { JOINT, JOINT_NAMES } from '../../src/dance/skeleton.js';
import { syntheticScore } from '../support/synthetic-score.js';
import { danceTo, part, poseOf, speedBetween } from './support.js';

const classic = (form) => danceTo(syntheticScore({ form }), { engine: 'classic' });

test('its spring is one that loses 5% of its velocity every 1/60 s, and peaks after 0.23 s', () => {
  const stiffness = CLASSIC_SPRING.frequency ** 2 + CLASSIC_SPRING.decay ** 2;
  const path = [];
  for (let step = 0, angle = 0, velocity = 1; step < 12_000; step++) {
    path.push(angle);
    velocity = (velocity - (stiffness * angle) / 6000) * 0.95 ** (1 / 100);
    angle += velocity / 6000;
  }
  const [peak, response] = [Math.max(...path), impulseResponse(CLASSIC_SPRING)];
  for (const seconds of [0.1, 0.5, 0.8, 1.5]) expect(response.at(seconds)).toBeCloseTo(path[seconds * 6000] / peak, 2);
  expect(timeToPeak(CLASSIC_SPRING)).toBeCloseTo(0.23, 2);
});

test('ten joints move on a fixed pelvis, and the ankles only keep the toes up', () => {
  const dance = classic([part(12)]);
  const poses = Array.from({ length: 60 }, (_, step) => poseOf(dance, 0.37 * step));
  const turn = (pose, joint) => localRotation(pose, joint, pose.rotations[joint], new Quaternion());
  const moving = JOINT_NAMES.filter((_, joint) =>
    poses.some((pose) => turn(pose, joint).angleTo(turn(poses[0], joint)) > 0.05),
  );
  const limbs = ['UpperArm', 'LowerArm', 'UpperLeg', 'LowerLeg', 'Foot'].flatMap((limb) => [
    `left${limb}`,
    `right${limb}`,
  ]);
  expect(moving.sort()).toEqual(['spine', 'neck', ...limbs].sort());
  for (const pose of poses) expect(pose.positions[JOINT.hips].toArray()).toEqual([0, 0.88, 0]);
});

test('size follows loudness, energy never builds up, and silence settles it', () => {
  const recording = record(classic([part(4, 0.3), part(24), part(4, 0)]), 64);
  const [quiet, early, late, silent] = [
    [1, 8],
    [10, 32],
    [34, 56],
    [62, 64],
  ].map((span) => speedBetween(recording, ...span));
  expect(early).toBeGreaterThan(2 * quiet);
  expect(late / early).toBeLessThan(1.3);
  expect(silent).toBe(0);
});

test('the bass drives it, later when the music is quieter', () => {
  const score = syntheticScore({ form: [part(2, 0.3), part(2, 1)] });
  score.envelopes.bass = syntheticScore({ bpm: 60, form: [part(2)] }).envelopes.bass;
  const [quiet, loud] = [0, 1].map((string) => impulsesOf(score, string, 1, 0).map(({ seconds }) => seconds));
  expect([...quiet, ...loud].map(Math.floor)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  expect((quiet[2] % 1) - (loud[2] % 1)).toBeGreaterThan(0.08);
});
