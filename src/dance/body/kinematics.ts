import { Quaternion, Vector3 } from 'three';
import { clamp } from '../../maths/scalar.js';
import { JOINT, OFFSETS, PARENTS, type Pose } from '../skeleton.js';
import { brakedRotation } from './limits.js';

/** 0 is the figure's left and 1 its right. */
export type Side = 0 | 1;

export const SIDES = [0, 1] as const;
/** The sign of x on each side. */
export const OUTWARD = [1, -1] as const;
/** The first joint of each limb. The rest of the limb follows it in order. */
export const SHOULDER = [JOINT.leftUpperArm, JOINT.rightUpperArm] as const;
export const HIP = [JOINT.leftUpperLeg, JOINT.rightUpperLeg] as const;

export const X_AXIS = new Vector3(1, 0, 0);
export const Y_AXIS = new Vector3(0, 1, 0);
export const Z_AXIS = new Vector3(0, 0, 1);

const scratch = new Quaternion();
const pivot = new Vector3();

/** Puts a joint where its parent carries it. */
export function carryJoint(pose: Pose, joint: number): Vector3 {
  const parent = PARENTS[joint];
  return pose.positions[joint].copy(OFFSETS[joint]).applyQuaternion(pose.rotations[parent]).add(pose.positions[parent]);
}

/** Forward kinematics for one joint, whose parent is already placed. `local` is its rotation relative to the parent. */
export function placeJoint(pose: Pose, joint: number, local: Quaternion): void {
  carryJoint(pose, joint);
  pose.rotations[joint].multiplyQuaternions(pose.rotations[PARENTS[joint]], local);
}

/** `placeJoint` by angles about x, y and z, which brake before the joint's limits. */
export function turnJoint(pose: Pose, joint: number, x: number, y: number, z: number): void {
  placeJoint(pose, joint, brakedRotation(joint, x, y, z, scratch));
}

/** What `world` is relative to the joint's parent. `result` must not be `world`. */
export function localRotation(pose: Pose, joint: number, world: Quaternion, result: Quaternion): Quaternion {
  const parent = PARENTS[joint];
  return parent < 0 ? result.copy(world) : result.copy(pose.rotations[parent]).invert().multiply(world);
}

/** The angle of a triangle between sides `a` and `b`: the heart of two-bone inverse kinematics. */
export function cornerAngle(a: number, b: number, opposite: number): number {
  return Math.acos(clamp((a * a + b * b - opposite * opposite) / (2 * a * b), -1, 1));
}

/** Turns a placed figure about the vertical through a point on the floor, and lifts it. */
export function moveFigure(pose: Pose, turn: number, pivotX: number, pivotZ: number, lift: number): void {
  if (turn === 0 && lift === 0) return;
  scratch.setFromAxisAngle(Y_AXIS, turn);
  pivot.set(pivotX, 0, pivotZ);
  for (const rotation of pose.rotations) rotation.premultiply(scratch);
  for (const position of pose.positions) position.sub(pivot).applyQuaternion(scratch).add(pivot).y += lift;
}
