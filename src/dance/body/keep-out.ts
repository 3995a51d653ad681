import { Quaternion, Vector3 } from 'three';
import { clamp } from '../../maths/scalar.js';
import { BODY, JOINT, OFFSETS, type Pose } from '../skeleton.js';
import { carryJoint, localRotation, OUTWARD, placeJoint, SHOULDER, type Side } from './kinematics.js';
import { limitRotation } from './limits.js';

/** An upright capsule on a joint, from `bottom` to `top` along the joint's y axis, and flatter from front to back. */
interface Volume {
  joint: number;
  bottom: number;
  top: number;
  halfWidth: number;
  halfDepth: number;
}

const { helmetLift, helmetRadius, torsoHalfWidth, torsoHalfDepth, forearmRadius, handLength } = BODY;
const VOLUMES: readonly Volume[] = [
  { joint: JOINT.head, bottom: helmetLift, top: helmetLift, halfWidth: helmetRadius, halfDepth: helmetRadius },
  { joint: JOINT.chest, bottom: -0.12, top: 0.05, halfWidth: torsoHalfWidth, halfDepth: torsoHalfDepth },
  { joint: JOINT.hips, bottom: 0, top: 0.1, halfWidth: torsoHalfWidth, halfDepth: torsoHalfDepth },
];
const MOST_PASSES = 12;
const MOST_ATTEMPTS = 16;
/** Less than any point's clearance, so what is tolerated is a brush of the sleeve. */
const TOLERATED_DEPTH = 0.015;
const STRAIGHT = new Quaternion();
const FOREARM_POINTS = 4;

/** From the elbow to the wrist, then the palm and the fingertips; relative to the shoulder. */
const points = Array.from({ length: FOREARM_POINTS + 2 }, () => new Vector3());
const clearances = points.map((_, index) => (index <= FOREARM_POINTS ? forearmRadius + 0.004 : 0.025));
const centres = VOLUMES.map(() => new Vector3());
const inverses = VOLUMES.map(() => new Quaternion());
const push = new Vector3();
const upper = new Quaternion();
const turn = new Quaternion();
const nudge = new Quaternion();

/** How deep a point is in a volume that has grown by `clearance`. If it is inside, `push` is the way out. */
function depthIn(index: number, point: Vector3, clearance: number): number {
  const { bottom, top, halfWidth, halfDepth } = VOLUMES[index];
  const radius = halfWidth + clearance;
  if (push.subVectors(point, centres[index]).lengthSq() > (radius + (top - bottom) / 2) ** 2) return 0;
  push.applyQuaternion(inverses[index]);
  const stretch = radius / (halfDepth + clearance);
  push.y -= clamp(push.y, (bottom - top) / 2, (top - bottom) / 2);
  push.z *= stretch;
  const distance = push.length();
  push.z *= stretch;
  return distance < radius ? ((radius - distance) * distance) / (push.length() || 1) : 0;
}

/** Turns `points`, and `turn` with them, out of every volume in turn. Gives the greatest depth that it met. */
function swingClear(pose: Pose): number {
  let deepest = 0;
  for (let point = 0; point < points.length; point++) {
    for (let volume = 0; volume < VOLUMES.length; volume++) {
      const depth = depthIn(volume, points[point], clearances[point]);
      if (depth === 0) continue;
      push.normalize().applyQuaternion(pose.rotations[VOLUMES[volume].joint]);
      push.crossVectors(points[point], push);
      // The added term keeps the turn small where the way out points almost at the shoulder.
      push.multiplyScalar(depth / (push.lengthSq() + 0.006) / 2);
      nudge.set(push.x, push.y, push.z, 1).normalize();
      for (const each of points) each.applyQuaternion(nudge);
      turn.premultiply(nudge);
      deepest = Math.max(deepest, depth);
    }
  }
  return deepest;
}

function findVolumes(pose: Pose, origin: Vector3): void {
  for (let index = 0; index < VOLUMES.length; index++) {
    const { joint, bottom, top } = VOLUMES[index];
    inverses[index].copy(pose.rotations[joint]).invert();
    centres[index].set(0, (bottom + top) / 2, 0).applyQuaternion(pose.rotations[joint]);
    centres[index].add(pose.positions[joint]).sub(origin);
  }
}

function findPoints(side: Side, elbow: Quaternion, wrist: Quaternion): void {
  const wristPoint = points[FOREARM_POINTS - 1];
  points[0].copy(OFFSETS[SHOULDER[side] + 1]).applyQuaternion(upper);
  wristPoint.copy(OFFSETS[SHOULDER[side] + 2]).applyQuaternion(turn.multiplyQuaternions(upper, elbow));
  wristPoint.add(points[0]);
  for (let at = 1; at < FOREARM_POINTS - 1; at++) {
    points[at].lerpVectors(points[0], wristPoint, at / (FOREARM_POINTS - 1));
  }
  push.set(OUTWARD[side] * handLength, 0, 0).applyQuaternion(turn.multiply(wrist));
  points[FOREARM_POINTS].copy(wristPoint).addScaledVector(push, 0.5);
  points[FOREARM_POINTS + 1].addVectors(wristPoint, push);
}

/**
 * Places an arm from its three joints' rotations, on a placed torso and head. Where the forearm or the hand would be
 * inside either, the whole arm swings about the shoulder until it is clear. One that cannot get clear opens out.
 */
export function placeArm(pose: Pose, side: Side, shoulder: Quaternion, elbow: Quaternion, wrist: Quaternion): void {
  const joint = SHOULDER[side];
  findVolumes(pose, carryJoint(pose, joint));
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    upper.multiplyQuaternions(pose.rotations[JOINT.chest], limitRotation(joint, shoulder));
    findPoints(side, elbow, wrist);
    turn.identity();
    let depth = swingClear(pose);
    if (depth <= (attempt === 0 ? 0 : TOLERATED_DEPTH)) break;
    for (let pass = 1; pass < MOST_PASSES && depth > 1e-4; pass++) depth = swingClear(pose);
    localRotation(pose, joint, upper.premultiply(turn), shoulder);
    if (attempt === 0) continue;
    shoulder.slerp(STRAIGHT, 0.03 * attempt);
    elbow.slerp(STRAIGHT, 0.03 * attempt);
  }
  placeJoint(pose, joint, shoulder);
  placeJoint(pose, joint + 1, elbow);
  placeJoint(pose, joint + 2, wrist);
}
