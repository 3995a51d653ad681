import { Quaternion, Vector3 } from 'three';
import { localRotation } from '../../src/dance/body/kinematics.js';
import { type Angles, jointAngles, LIMITS } from '../../src/dance/body/limits.js';
import type { Dance, DancedMove } from '../../src/dance/dance.js';
import { BODY, createPose, JOINT, JOINT_NAMES, type Pose } from '../../src/dance/skeleton.js';

export const FPS = 60;
const JOINTS = JOINT_NAMES.length;

/** World joint positions at 60 Hz, and what only the rotations can tell. */
export interface Recording {
  frameCount: number;
  positions: Float64Array;
  moves: DancedMove[];
  /** Frames in which a joint is past its limit. */
  brokenLimits: number[];
  /** Frames in which a hand or a forearm is inside the head or the torso. */
  intrusions: number[];
}

const local = new Quaternion();
const angles: Angles = [0, 0, 0];
const point = new Vector3();
const tip = new Vector3();

function breaksLimit(pose: Pose): boolean {
  return LIMITS.some((ranges, joint) => {
    jointAngles(joint, localRotation(pose, joint, pose.rotations[joint], local), angles);
    return ranges?.some(([low, high], axis) => !(angles[axis] >= low - 1e-4 && angles[axis] <= high + 1e-4));
  });
}

/** The torso is taken as a chain of flattened balls along the spine. `margin` is the limb's own thickness. */
function isInsideBody(pose: Pose, place: Vector3, margin: number): boolean {
  const isInside = (joint: number, lift: number, halfWidth: number, halfDepth: number): boolean => {
    const { x, y, z } = point
      .subVectors(place, pose.positions[joint])
      .applyQuaternion(local.copy(pose.rotations[joint]).invert());
    return (x * x + (y - lift) ** 2) / (halfWidth + margin) ** 2 + (z / (halfDepth + margin)) ** 2 < 1;
  };
  return (
    isInside(JOINT.head, BODY.helmetLift, BODY.helmetRadius, BODY.helmetRadius) ||
    [JOINT.hips, JOINT.spine, JOINT.chest].some((joint) => isInside(joint, 0, BODY.torsoHalfWidth, BODY.torsoHalfDepth))
  );
}

function intrudes(pose: Pose): boolean {
  return [JOINT.leftHand, JOINT.rightHand].some((hand, side) => {
    const [elbow, wrist] = [pose.positions[hand - 1], pose.positions[hand]];
    const margin = BODY.forearmRadius / 2;
    if ([0, 0.25, 0.5, 0.75, 1].some((at) => isInsideBody(pose, tip.lerpVectors(elbow, wrist, at), margin)))
      return true;
    tip.set(side ? -BODY.handLength : BODY.handLength, 0, 0).applyQuaternion(pose.rotations[hand]);
    return isInsideBody(pose, tip.add(wrist), 0);
  });
}

export function record(dance: Pick<Dance, 'poseAt' | 'moves'>, seconds: number, dancer = 0): Recording {
  const frameCount = Math.ceil(seconds * FPS);
  const positions = new Float64Array(frameCount * JOINTS * 3);
  const recording: Recording = { frameCount, positions, moves: dance.moves, brokenLimits: [], intrusions: [] };
  const pose = createPose();
  for (let frame = 0; frame < frameCount; frame++) {
    dance.poseAt(dancer, frame / FPS, pose);
    for (let joint = 0; joint < JOINTS; joint++) pose.positions[joint].toArray(positions, 3 * (frame * JOINTS + joint));
    if (breaksLimit(pose)) recording.brokenLimits.push(frame);
    if (intrudes(pose)) recording.intrusions.push(frame);
  }
  return recording;
}

export function heightOf({ positions }: Recording, frame: number, joint: number): number {
  return positions[3 * (frame * JOINTS + joint) + 1];
}

/** Metres a second since the frame before. `upward` is 0 to leave out vertical motion. */
export function speedOf({ positions }: Recording, frame: number, joint: number, upward = 1): number {
  const at = 3 * (Math.max(1, frame) * JOINTS + joint);
  const moved = (axis: number): number => positions[at + axis] - positions[at + axis - 3 * JOINTS];
  return FPS * Math.sqrt(moved(0) ** 2 + upward * moved(1) ** 2 + moved(2) ** 2);
}

export const mean = (values: ArrayLike<number>): number =>
  Array.from(values).reduce((sum, value) => sum + value, 0) / values.length;

/** Each frame's mean joint speed or, with a `power` of 2, its motion energy. */
export function meanSpeeds(recording: Recording, power = 1): Float64Array {
  return Float64Array.from({ length: recording.frameCount }, (_, frame) =>
    mean(JOINT_NAMES.map((_, joint) => speedOf(recording, frame, joint) ** power)),
  );
}

export function topSpeed(recording: Recording): { speed: number; frame: number } {
  let top = { speed: 0, frame: 0 };
  for (let frame = 1; frame < recording.frameCount; frame++) {
    for (let joint = 0; joint < JOINTS; joint++) {
      const speed = speedOf(recording, frame, joint);
      if (!(speed <= top.speed) && !Number.isNaN(top.speed)) top = { speed, frame };
    }
  }
  return top;
}
