import { Matrix4, Quaternion, Vector3 } from 'three';
import { clamp, lerp, smoothstep } from '../../maths/scalar.js';
import { JOINT, OFFSETS, type Pose } from '../skeleton.js';
import { placeArm } from './keep-out.js';
import { cornerAngle, OUTWARD, SHOULDER, type Side, X_AXIS, Y_AXIS } from './kinematics.js';
import { brake, brakedRotation } from './limits.js';

/**
 * An arm's channels. Both arms are described as the left one. The wrist's place is metres from the shoulder in the
 * chest's axes; `reach` is its distance, blended by itself so that the wrist travels on an arc.
 */
export const ARM = {
  x: 0,
  y: 1,
  z: 2,
  reach: 3,
  swivel: 4,
  twist: 5,
  flex: 6,
  index: 7,
  others: 8,
  thumb: 9,
  touch: 10,
  onHip: 11,
} as const;
export const ARM_CHANNELS = 12;

const UPPER_LENGTH = OFFSETS[JOINT.leftLowerArm].x;
const LOWER_LENGTH = OFFSETS[JOINT.leftHand].x;
export const ARM_LENGTH = UPPER_LENGTH + LOWER_LENGTH;
export const SHOULDER_OFFSET = OFFSETS[JOINT.leftUpperArm];

/** The elbow hangs down when the arm points this way. Its swivel is undefined only in the opposite, unreachable one. */
const AHEAD = new Vector3(0.35, 0, 1).normalize();
const AHEAD_FRAME = new Quaternion().setFromRotationMatrix(
  new Matrix4().makeBasis(AHEAD, Y_AXIS.clone().cross(AHEAD), Y_AXIS),
);
const HIP_FROM_PELVIS = new Vector3(0.22, 0.08, 0);
const HIP_FROM_CHEST = HIP_FROM_PELVIS.clone().sub(OFFSETS[JOINT.spine]).sub(OFFSETS[JOINT.chest]);

const target = new Vector3();
const scratch = new Vector3();
const turn = new Quaternion();
const shoulder = new Quaternion();
const elbow = new Quaternion();
const wrist = new Quaternion();

/** Two-bone IK: sets `shoulder` and `elbow` so that the left wrist is at `place`. */
function solve(place: Vector3, swivel: number): void {
  const reach = brake(place.length(), 0.15, ARM_LENGTH - 0.002, 0.03);
  shoulder.setFromUnitVectors(AHEAD, scratch.copy(place).normalize()).multiply(AHEAD_FRAME);
  shoulder.multiply(turn.setFromAxisAngle(X_AXIS, swivel));
  shoulder.multiply(turn.setFromAxisAngle(Y_AXIS, cornerAngle(UPPER_LENGTH, reach, LOWER_LENGTH)));
  elbow.setFromAxisAngle(Y_AXIS, cornerAngle(UPPER_LENGTH, LOWER_LENGTH, reach) - Math.PI);
}

/** The wrist's twist and flex that come closest to facing the left palm along `normal`, in the chest's axes. */
export function wristAngles(place: Vector3, swivel: number, normal: Vector3): [twist: number, flex: number] {
  solve(place, swivel);
  const { x, y, z } = scratch.copy(normal).applyQuaternion(shoulder.multiply(elbow).invert());
  return [Math.atan2(-z, -y + 0.15), Math.asin(clamp(x, -1, 1))];
}

/** Rounds a straight path between two far-apart places outwards, and keeps it in front of the body. */
function findTarget(channels: Float64Array, stoop: number): void {
  // A free arm keeps most of its aim as the chest bends.
  target.fromArray(channels).applyQuaternion(turn.setFromAxisAngle(X_AXIS, -0.7 * stoop * (1 - channels[ARM.touch])));
  const shortfall = Math.max(0, channels[ARM.reach] - target.length());
  target.x += 0.45 * shortfall;
  target.z += 0.9 * shortfall;
  const across = smoothstep(0.1, -0.14, target.x);
  target.z = Math.max(target.z, lerp(target.z, 0.2, across));
}

function mirror(rotation: Quaternion): void {
  rotation.set(rotation.x, -rotation.y, -rotation.z, rotation.w);
}

/** Poses an arm on a placed torso that bends by `stoop`. The hand trails behind `velocity`, which is the wrist's. */
export function poseArm(pose: Pose, side: Side, channels: Float64Array, velocity: Vector3, stoop: number): void {
  findTarget(channels, stoop);
  if (channels[ARM.onHip] !== 0) {
    scratch.copy(HIP_FROM_PELVIS).x *= OUTWARD[side];
    scratch.applyQuaternion(pose.rotations[JOINT.hips]).add(pose.positions[JOINT.hips]);
    scratch.sub(pose.positions[JOINT.chest]).applyQuaternion(turn.copy(pose.rotations[JOINT.chest]).invert());
    scratch.x *= OUTWARD[side];
    target.addScaledVector(scratch.sub(HIP_FROM_CHEST), channels[ARM.onHip]);
  }
  solve(target, channels[ARM.swivel]);
  const drag = scratch.copy(velocity).applyQuaternion(turn.multiplyQuaternions(shoulder, elbow).invert());
  const flex = channels[ARM.flex];
  const twist = channels[ARM.twist];
  // The flex is about the twisted hand's own z axis.
  const aboutY = -flex * Math.sin(twist) + 0.1 * drag.z;
  const aboutZ = flex * Math.cos(twist) - 0.1 * drag.y;
  brakedRotation(SHOULDER[0] + 2, twist, aboutY, aboutZ, wrist);
  if (side === 1) {
    mirror(shoulder);
    mirror(elbow);
    mirror(wrist);
  }
  placeArm(pose, side, shoulder, elbow, wrist);
  pose.hands[side].index = clamp(channels[ARM.index]);
  pose.hands[side].others = clamp(channels[ARM.others]);
  pose.hands[side].thumb = clamp(channels[ARM.thumb]);
}
