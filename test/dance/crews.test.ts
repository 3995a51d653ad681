import fc from 'fast-check';
import { Line3 } from 'three';
import { expect, test } from 'vitest';
import { footing } from '../../bench/dance/feet.js';
import { record, topSpeed } from '../../bench/dance/measures.js';
import { BODY, createPose, JOINT, PARENTS } from '../../src/dance/skeleton.js';
import { syntheticScore } from '../support/synthetic-score.js';
import { anyScore, anySeed, danceTo, part, poseOf } from './support.js';

/** Each bone as a capsule, with the hands and the helmet. */
function capsules({ positions, rotations }) {
  const beyond = (joint, x, y) =>
    positions[joint].clone().set(x, y, 0).applyQuaternion(rotations[joint]).add(positions[joint]);
  const helmet = beyond(JOINT.head, 0, BODY.helmetLift);
  return [
    ...positions
      .slice(1)
      .map((end, at) => [new Line3(positions[PARENTS[at + 1]], end), at < 3 ? BODY.torsoHalfWidth : 0.07]),
    [new Line3(positions[JOINT.leftHand], beyond(JOINT.leftHand, BODY.handLength, 0)), 0.04],
    [new Line3(positions[JOINT.rightHand], beyond(JOINT.rightHand, -BODY.handLength, 0)), 0.04],
    [new Line3(helmet, helmet), BODY.helmetRadius],
  ];
}

function smallestGap(poses) {
  const bodies = poses.map(capsules);
  let gap = Infinity;
  bodies.forEach((body, dancer) => {
    for (let other = 0; other < dancer; other++) {
      if (poses[dancer].positions[0].distanceTo(poses[other].positions[0]) > 2.3) continue;
      for (const [line, radius] of body) {
        for (const [otherLine, otherRadius] of bodies[other]) {
          if (line.end.distanceToSquared(otherLine.end) > 1) continue;
          gap = Math.min(gap, Math.sqrt(line.distanceSqToLine3(otherLine)) - radius - otherRadius);
        }
      }
    }
  });
  return gap;
}

test('a crew of eight never touches, and keeps to the stage', () => {
  const pattern = fc.constantFrom('auto', 'unison', 'mirrored', 'canon');
  const property = fc.property(anyScore, anySeed, pattern, (score, seed, pattern) => {
    const dance = danceTo(score, { crew: { size: 8, pattern } }, seed);
    const poses = Array.from({ length: 8 }, createPose);
    let [gap, side, back, front] = [Infinity, 0, 0, 0];
    for (let seconds = 0; seconds < score.durationSeconds; seconds += 0.17) {
      gap = Math.min(gap, smallestGap(poses.map((pose, dancer) => dance.poseAt(dancer, seconds, pose))));
      for (const { x, z } of poses.map(({ positions }) => positions[JOINT.hips])) {
        [side, back, front] = [Math.max(side, Math.abs(x)), Math.min(back, z), Math.max(front, z)];
      }
    }
    expect(gap).toBeGreaterThan(0);
    expect(side).toBeLessThan(4);
    expect(back).toBeGreaterThan(-3.5);
    expect(front).toBeLessThan(0.5);
  });
  fc.assert(property, { numRuns: 4 });
});

test.each(['choreographed', 'classic'])('the %s lead is the same with any crew', (engine) => {
  const [alone, backed] = [1, 8].map((size) => danceTo(syntheticScore(), { engine, crew: { size } }));
  for (const seconds of [0, 7.3, 31.9, 50, 79]) expect(poseOf(backed, seconds)).toEqual(poseOf(alone, seconds));
});

test('unison, mirror and canon are what they say', () => {
  const score = syntheticScore({ form: [part(8)] });
  const pointing = (pattern, dancer, seconds) => {
    const dance = danceTo(score, { moves: ['disco-point'], crew: { size: 3, pattern, formation: 'line' } });
    const { positions } = poseOf(dance, seconds, dancer);
    return ['leftHand', 'rightHand'].filter((hand) => positions[JOINT[hand]].y > positions[JOINT.head].y).join();
  };
  const lead = pointing('unison', 0, 2);
  expect(lead).not.toBe('');
  expect([1, 2].map((dancer) => pointing('unison', dancer, 2))).toEqual([lead, lead]);
  expect([1, 2].map((dancer) => pointing('mirrored', dancer, 2)).sort()).toEqual(['leftHand', 'rightHand']);
  expect([2, 2.5].map((seconds) => pointing('canon', 1, seconds))).toEqual(['', lead]);
});

test('the crew walks to a new formation without skating', () => {
  const score = syntheticScore({ form: [...'ABCD'].map((label) => part(6, 1, { label })) });
  const dance = danceTo(score, { moves: ['hip-bump'], crew: { size: 4 } });
  const places = score.sections.map(({ start }) => poseOf(dance, start + 4, 3).positions[JOINT.hips]);
  expect(Math.max(...places.map((place) => place.distanceTo(places[0])))).toBeGreaterThan(0.3);
  const recording = record(dance, score.durationSeconds, 3);
  expect(footing(recording).skating).toBeLessThan(0.01);
  expect(topSpeed(recording).speed).toBeLessThan(12);
});
