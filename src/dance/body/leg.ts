import { Matrix4, Quaternion, Vector3 } from 'three';
import { clamp, lerp, smoothstep } from '../../maths/scalar.js';
import { JOINT, OFFSETS, type Pose } from '../skeleton.js';
import {
  carryJoint,
  cornerAngle,
  HIP,
  localRotation,
  OUTWARD,
  placeJoint,
  type Side,
  X_AXIS,
  Y_AXIS,
} from './kinematics.js';
import { brake, DEGREE, limitRotation } from './limits.js';

/**
 * A foot's channels: where its ball is on the floor and how far above it, in metres; then its heading, how far the
 * heel (or, below zero, the toe) is raised, and how far the knee is turned out, in radians.
 */
export const FOOT = { x: 0, z: 1, up: 2, heading: 3, heel: 4, knee: 5 } as const;
export const FOOT_CHANNELS = 6;

const THIGH_LENGTH = -OFFSETS[JOINT.leftLowerLeg].y;
const SHIN_LENGTH = -OFFSETS[JOINT.leftFoot].y;
const LONGEST_REACH = THIGH_LENGTH + SHIN_LENGTH - 0.002;
/** A standing knee never quite locks: near straight, it would snap. */
const KNEE_SLACK = 0.004;
const SHORTEST_REACH = 0.22;
const TOES = OFFSETS[JOINT.leftToes];
const ANKLE_HEIGHT = OFFSETS[JOINT.hips].y + OFFSETS[JOINT.leftUpperLeg].y - THIGH_LENGTH - SHIN_LENGTH;
const HEEL_BEHIND_ANKLE = 0.08;
const LOWEST_HIPS = 0.42;
/** The shin leans this far over a flat foot; any further and the heel comes up. */
const STEEPEST_SHIN = 52 * DEGREE;

const ankle = new Vector3();
const along = new Vector3();
const hinge = new Vector3();
const ahead = new Vector3();
const basis = new Matrix4();
const heading = new Quaternion();
const world = new Quaternion();
const local = new Quaternion();

/** A raised heel turns the foot about its ball, a raised toe about its heel: what touches the floor stays still. */
function findAnkle(foot: Float64Array, heel: number): Vector3 {
  const pivotY = heel > 0 ? ANKLE_HEIGHT + TOES.y : 0;
  const pivotZ = heel > 0 ? 0 : -TOES.z - HEEL_BEHIND_ANKLE;
  ankle.set(0, ANKLE_HEIGHT - pivotY, -TOES.z - pivotZ).applyQuaternion(local.setFromAxisAngle(X_AXIS, heel));
  ankle.y += pivotY + foot[FOOT.up];
  ankle.z += pivotZ;
  ankle.applyQuaternion(heading.setFromAxisAngle(Y_AXIS, foot[FOOT.heading]));
  ankle.x += foot[FOOT.x];
  ankle.z += foot[FOOT.z];
  return ankle;
}

/** Lowers the placed pelvis, braking smoothly, until the leg can reach its foot. */
export function lowerToReach(pose: Pose, side: Side, foot: Float64Array): void {
  const pelvis = pose.positions[JOINT.hips];
  const { x, y, z } = along.subVectors(carryJoint(pose, HIP[side]), findAnkle(foot, foot[FOOT.heel]));
  const highest = pelvis.y - y + Math.sqrt(Math.max(0.01, (LONGEST_REACH - KNEE_SLACK) ** 2 - x * x - z * z));
  // A foot in the air that is out of reach straightens its leg instead.
  const planted = smoothstep(0.2, 0.04, foot[FOOT.up]);
  pelvis.y = lerp(pelvis.y, Math.max(LOWEST_HIPS, brake(pelvis.y, -1, highest, 0.025)), planted);
}

/** Two-bone IK from the hip to `ankle`. */
function reachAnkle(pose: Pose, side: Side, kneeHeading: number): void {
  const joint = HIP[side];
  const reach = clamp(along.subVectors(carryJoint(pose, joint), ankle).length(), SHORTEST_REACH, LONGEST_REACH);
  hinge.set(Math.cos(kneeHeading), 0, -Math.sin(kneeHeading));
  ahead.crossVectors(hinge, along.normalize()).normalize();
  world.setFromRotationMatrix(basis.makeBasis(hinge.crossVectors(along, ahead), along, ahead));
  world.multiply(local.setFromAxisAngle(X_AXIS, -cornerAngle(THIGH_LENGTH, reach, SHIN_LENGTH)));
  placeJoint(pose, joint, limitRotation(joint, localRotation(pose, joint, world, local)));
  placeJoint(pose, joint + 1, local.setFromAxisAngle(X_AXIS, Math.PI - cornerAngle(THIGH_LENGTH, SHIN_LENGTH, reach)));
}

/** How far a foot is under the floor, as it can be when a joint's limit has kept it from its place. */
export function sinkOf({ positions }: Pose, side: Side): number {
  return Math.max(0, ANKLE_HEIGHT - positions[HIP[side] + 2].y, ANKLE_HEIGHT + TOES.y - positions[HIP[side] + 3].y);
}

/** Poses a leg under a placed pelvis that faces `pelvisHeading`. */
export function poseLeg(pose: Pose, side: Side, foot: Float64Array, pelvisHeading: number): void {
  const joint = HIP[side];
  const turnedOut = brake(OUTWARD[side] * (foot[FOOT.heading] - pelvisHeading) + foot[FOOT.knee], -0.8, 1);
  const kneeHeading = lerp(pelvisHeading + OUTWARD[side] * turnedOut, foot[FOOT.heading], 0.15);
  let heel = foot[FOOT.heel];
  findAnkle(foot, heel);
  reachAnkle(pose, side, kneeHeading);
  along
    .copy(Y_AXIS)
    .applyQuaternion(pose.rotations[joint + 1])
    .applyQuaternion(local.copy(heading).invert());
  const tooSteep = Math.atan2(along.z, along.y) - heel - STEEPEST_SHIN;
  if (tooSteep > 0) {
    heel += tooSteep;
    findAnkle(foot, heel);
    reachAnkle(pose, side, kneeHeading);
  }
  world.multiplyQuaternions(heading, local.setFromAxisAngle(X_AXIS, heel));
  placeJoint(pose, joint + 2, limitRotation(joint + 2, localRotation(pose, joint + 2, world, local)));
  const toesFlat = clamp(heel, 0, 69 * DEGREE) * clamp(1 - foot[FOOT.up] / 0.12);
  placeJoint(pose, joint + 3, local.setFromAxisAngle(X_AXIS, -toesFlat));
}
