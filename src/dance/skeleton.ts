import { Quaternion, Vector3 } from 'three';

type Offset = readonly [x: number, y: number, z: number];

/**
 * The joint tree, with VRM's humanoid names, parents first. Offsets are metres from the parent in the bind pose:
 * a T, palms down, facing +z, the figure's left at +x, soles on y = 0. In it every rotation is the identity.
 */
const TREE = {
  hips: [null, [0, 0.88, 0]],
  spine: ['hips', [0, 0.1, 0]],
  chest: ['spine', [0, 0.16, 0]],
  neck: ['chest', [0, 0.21, 0]],
  head: ['neck', [0, 0.06, 0]],
  leftUpperArm: ['chest', [0.2, 0.15, 0]],
  leftLowerArm: ['leftUpperArm', [0.27, 0, 0]],
  leftHand: ['leftLowerArm', [0.25, 0, 0]],
  rightUpperArm: ['chest', [-0.2, 0.15, 0]],
  rightLowerArm: ['rightUpperArm', [-0.27, 0, 0]],
  rightHand: ['rightLowerArm', [-0.25, 0, 0]],
  leftUpperLeg: ['hips', [0.1, -0.04, 0]],
  leftLowerLeg: ['leftUpperLeg', [0, -0.38, 0]],
  leftFoot: ['leftLowerLeg', [0, -0.36, 0]],
  leftToes: ['leftFoot', [0, -0.07, 0.15]],
  rightUpperLeg: ['hips', [-0.1, -0.04, 0]],
  rightLowerLeg: ['rightUpperLeg', [0, -0.38, 0]],
  rightFoot: ['rightLowerLeg', [0, -0.36, 0]],
  rightToes: ['rightFoot', [0, -0.07, 0.15]],
} as const satisfies Record<string, readonly [string | null, Offset]>;

export type JointName = keyof typeof TREE;

export const JOINT_NAMES = Object.keys(TREE) as JointName[];
export const JOINT = Object.fromEntries(JOINT_NAMES.map((name, index) => [name, index])) as Record<JointName, number>;
/** Each joint's parent, or -1 for the hips. */
export const PARENTS: readonly number[] = Object.values(TREE).map(([parent]) => (parent ? JOINT[parent] : -1));
export const OFFSETS: readonly Vector3[] = Object.values(TREE).map(([, offset]) => new Vector3(...offset));

/** The room that the body takes, in metres. The dance keeps limbs out of it, and the character fits in it. */
export const BODY = {
  /** The helmet is a ball this far above the head joint. */
  helmetLift: 0.16,
  helmetRadius: 0.21,
  torsoHalfWidth: 0.17,
  torsoHalfDepth: 0.125,
  forearmRadius: 0.05,
  /** From the wrist to the fingertips. */
  handLength: 0.16,
  /** To the tips of the ears. */
  height: 1.92,
} as const;

/** A figure at one moment, in world space, indexed like JOINT_NAMES. */
export interface Pose {
  positions: Vector3[];
  rotations: Quaternion[];
  /** How far each ear lags the head, in radians about the head's own x (nod) and z (tilt) axes. Left, then right. */
  ears: [EarSwing, EarSwing];
  /** Left, then right. */
  hands: [HandShape, HandShape];
}

export interface EarSwing {
  nod: number;
  tilt: number;
}

/** How far the fingers are curled: all 0 is an open hand, all 1 a fist, `index` 0 with `others` 1 points. */
export interface HandShape {
  index: number;
  others: number;
  /** 1 is folded over the fingers. A fist with `thumb` 0 hitches a lift. */
  thumb: number;
}

/** A new pose, in the bind pose. */
export function createPose(): Pose {
  const positions: Vector3[] = [];
  OFFSETS.forEach((offset, joint) => {
    positions.push(joint === 0 ? offset.clone() : offset.clone().add(positions[PARENTS[joint]]));
  });
  return {
    positions,
    rotations: JOINT_NAMES.map(() => new Quaternion()),
    ears: [
      { nod: 0, tilt: 0 },
      { nod: 0, tilt: 0 },
    ],
    hands: [
      { index: 0, others: 0, thumb: 0 },
      { index: 0, others: 0, thumb: 0 },
    ],
  };
}
