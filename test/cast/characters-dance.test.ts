import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { createDance } from '../../src/dance/dance.js';
import { danceSettings } from '../../src/dance/settings.js';
import { createPose, JOINT } from '../../src/dance/skeleton.js';
import { createRetarget } from '../../src/scene/cast/character/retarget.js';
import { createPlacedBones } from '../../src/scene/cast/skinning.js';
import { syntheticScore } from '../support/synthetic-score.js';
import { loadRig } from './rigs.js';

const score = syntheticScore();
const dance = createDance(score, danceSettings.parse({}), 1);
const poses = Array.from({ length: Math.min(30, score.durationSeconds) * 30 }, (_, frame) =>
  dance.poseAt(0, frame / 30, createPose()),
);
const direction = ({ positions }, joint) => positions[joint + 1].clone().sub(positions[joint]).normalize();

describe.each([
  ['a T', {}],
  ['an A', { armDrop: 0.9 }],
  ['short legs', { legs: 0.3, arms: 0.3 }],
  ['long legs', { legs: 1.4 }],
  ['no neck or toes', { without: ['neck', 'leftToes', 'rightToes'] }],
])('a character with %s', async (_, shape) => {
  const model = await loadRig(shape);
  const frames = poses.map((pose) => {
    const placed = createPlacedBones(model.bones);
    createRetarget(model, new Vector3(), placed)(pose);
    return placed;
  });

  test('keeps planted feet still and on the floor, and none below it', () => {
    let planted = 0;
    for (const toes of [JOINT.leftToes, JOINT.rightToes]) {
      const standing = model.bones[toes].position[1];
      const isDown = ({ positions }) => Math.abs(positions[toes].y - 0.03) < 1e-4;
      frames.forEach(({ positions }, at) => {
        expect(positions[toes].y).toBeGreaterThan(standing - 0.003);
        if (
          at === 0 ||
          !isDown(poses[at]) ||
          poses[at].positions[toes].distanceTo(poses[at - 1].positions[toes]) > 1e-4
        )
          return;
        planted++;
        expect(positions[toes].y).toBeCloseTo(standing, 2);
        expect(positions[toes].distanceTo(frames[at - 1].positions[toes])).toBeLessThan(0.003);
      });
    }
    expect(planted).toBeGreaterThan(frames.length / 2);
  });

  test('points its arms and bends its knees as the dance does', () => {
    frames.forEach((placed, at) => {
      for (const joint of [JOINT.leftUpperArm, JOINT.leftLowerArm, JOINT.rightUpperArm, JOINT.rightLowerArm]) {
        expect(direction(placed, joint).angleTo(direction(poses[at], joint))).toBeLessThan(0.01);
      }
      for (const hip of [JOINT.leftUpperLeg, JOINT.rightUpperLeg]) {
        const hinge = new Vector3(1, 0, 0).applyQuaternion(poses[at].rotations[hip]);
        expect(
          direction(placed, hip)
            .cross(direction(placed, hip + 1))
            .dot(hinge),
        ).toBeGreaterThan(-1e-6);
      }
    });
  });
});
