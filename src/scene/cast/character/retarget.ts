import { Quaternion, Vector3 } from 'three';
import { HIP, OUTWARD, SHOULDER, SIDES, type Side, Z_AXIS } from '../../../dance/body/kinematics.js';
import { JOINT, JOINT_NAMES, type Pose } from '../../../dance/skeleton.js';
import { clamp } from '../../../maths/scalar.js';
import type { CharacterModel } from '../../../show/models/character-model.js';
import type { PlacedBones } from '../skinning.js';
import { createLegs } from './legs.js';

const COLLARBONE = [JOINT_NAMES.length, JOINT_NAMES.length + 1];
const TRUNK = [JOINT.spine, JOINT.chest, JOINT.neck, JOINT.head];
/** A collarbone follows its arm by a share of the angle from level, and, above level, of that angle squared. */
const [DROOP, SHRUG] = [0.04, 0.22];
const CURL_RADIANS = { index: 1.3, others: 1.3, thumb: 0.65 };
const RELAXED_CURL = 0.12;

const [along, local] = [new Vector3(), new Quaternion()];

/** For each joint, the turn from the character's own rest, such as an A, to the T in which the dance is written. */
function alignmentsOf(rest: readonly Vector3[]): Quaternion[] {
  const alignments = JOINT_NAMES.map(() => new Quaternion());
  const straighten = (root: number, direction: Vector3): void => {
    for (const joint of [root, root + 1]) {
      const before = alignments[joint === root ? joint : root];
      along
        .subVectors(rest[joint + 1], rest[joint])
        .applyQuaternion(before)
        .normalize();
      alignments[joint] = new Quaternion().setFromUnitVectors(along, direction).multiply(before);
    }
  };
  for (const side of SIDES) {
    straighten(SHOULDER[side], new Vector3(OUTWARD[side], 0, 0));
    alignments[SHOULDER[side] + 2] = alignments[SHOULDER[side] + 1];
    straighten(HIP[side], new Vector3(0, -1, 0));
  }
  return alignments;
}

/** Gives a function that places a character's bones to match a pose. Its steps are scaled about `home`, on the floor. */
export function createRetarget(model: CharacterModel, home: Vector3, placed: PlacedBones): (pose: Pose) => void {
  const { bones } = model;
  const rest = bones.map(({ position }) => new Vector3(...position));
  const alignments = alignmentsOf(rest);
  const placeLegs = createLegs(model, alignments, home, placed);
  const { positions, rotations } = placed;
  const curls = bones.flatMap(({ finger }, bone) => {
    if (!finger) return [];
    const outward = OUTWARD[finger.side];
    const axis =
      finger.kind === 'thumb' ? new Vector3(0.6, 0.65 * outward, -0.45 * outward) : new Vector3(0, 0, -outward);
    return [
      {
        ...finger,
        bone,
        axis: axis.applyQuaternion(alignments[SHOULDER[finger.side] + 2].clone().invert()).normalize(),
      },
    ];
  });

  function follow(pose: Pose, joint: number): void {
    if (bones[joint].absent) rotations[joint].copy(rotations[bones[joint].parent]);
    else rotations[joint].multiplyQuaternions(pose.rotations[joint], alignments[joint]);
    placed.carry(joint);
  }

  function placeArm(pose: Pose, side: Side): void {
    const [arm, collarbone] = [SHOULDER[side], COLLARBONE[side]];
    along.subVectors(pose.positions[arm + 1], pose.positions[arm]).normalize();
    const lift = Math.asin(clamp(along.applyQuaternion(local.copy(rotations[JOINT.chest]).invert()).y, -1, 1));
    const shrug = bones[collarbone].absent ? 0 : lift * DROOP + Math.max(0, lift) ** 2 * SHRUG;
    placed.turn(collarbone, local.setFromAxisAngle(Z_AXIS, OUTWARD[side] * shrug));
    follow(pose, arm);
    positions[arm]
      .subVectors(rest[arm], rest[collarbone])
      .applyQuaternion(rotations[collarbone])
      .add(positions[collarbone]);
    follow(pose, arm + 1);
    follow(pose, arm + 2);
  }

  return (pose) => {
    placeLegs(pose);
    for (const joint of TRUNK) follow(pose, joint);
    for (const side of SIDES) placeArm(pose, side);
    for (const { bone, side, kind, axis } of curls) {
      const curl = pose.hands[side][kind];
      placed.turn(bone, local.setFromAxisAngle(axis, Math.max(RELAXED_CURL, curl) * CURL_RADIANS[kind]));
    }
  };
}
