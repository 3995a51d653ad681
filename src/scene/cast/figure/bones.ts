import { Quaternion, Vector3 } from 'three';
import { OUTWARD, SIDES, type Side, X_AXIS, Z_AXIS } from '../../../dance/body/kinematics.js';
import { BODY, createPose, JOINT, JOINT_NAMES, PARENTS, type Pose } from '../../../dance/skeleton.js';
import type { Triple } from '../../../maths/pinhole.js';
import { smoothstep } from '../../../maths/scalar.js';
import type { Bone, PlacedBones } from '../skinning.js';
import type { Skin } from './surface.js';

const BIND = createPose().positions;
export const HELMET_CENTRE = BIND[JOINT.head].clone().add(new Vector3(0, BODY.helmetLift + 0.012, 0.008));
export const WRIST = BIND[JOINT.leftHand];
/** How far from the wrist the fingers bend. */
export const KNUCKLE = 0.088;
export const FINGER_JOINT = 0.13;
export const THUMB_ROOT: Triple = [WRIST.x + 0.035, WRIST.y - 0.008, 0.03];

/** The bones that the figure adds on each side to the dance's joints: parent, and place on the left. */
const EXTRAS = {
  Ear: ['head', [0.12, HELMET_CENTRE.y + 0.13, 0]],
  Index: ['Hand', [WRIST.x + KNUCKLE, WRIST.y, 0]],
  IndexTip: ['Index', [WRIST.x + FINGER_JOINT, WRIST.y, 0]],
  Fingers: ['Hand', [WRIST.x + KNUCKLE, WRIST.y, 0]],
  FingerTips: ['Fingers', [WRIST.x + FINGER_JOINT, WRIST.y, 0]],
  Thumb: ['Hand', THUMB_ROOT],
} as const satisfies Record<string, readonly [string, Triple]>;

type Limb = keyof typeof EXTRAS | 'UpperArm' | 'LowerArm' | 'Hand' | 'UpperLeg' | 'LowerLeg' | 'Foot' | 'Toes';

const sided = (side: Side, limb: string): string => (side ? 'right' : 'left') + limb;
const NAMES = [...JOINT_NAMES, ...SIDES.flatMap((side) => Object.keys(EXTRAS).map((limb) => sided(side, limb)))];

export const boneOf = (side: Side, limb: Limb): number => NAMES.indexOf(sided(side, limb));

/** The dance's joints, in their order, and then ears and fingers. */
export const FIGURE_BONES: readonly (Bone & { name: string })[] = [
  ...JOINT_NAMES.map((name, joint) => ({ name, parent: PARENTS[joint], position: BIND[joint].toArray() })),
  ...SIDES.flatMap((side) =>
    Object.entries(EXTRAS).map(([limb, [parent, [x, y, z]]]) => ({
      name: sided(side, limb),
      parent: NAMES.indexOf(parent === 'head' ? parent : sided(side, parent)),
      position: [x * OUTWARD[side], y, z] as const,
    })),
  ),
];

export function rigid(bone: number): () => Skin {
  return () => [bone, bone, 0];
}

/** The skin at `value` along a chain of bones, each of which takes over from the one before between two values. */
export function chain(value: number, first: number, ...links: [bone: number, from: number, to: number][]): Skin {
  let skin: Skin = [first, first, 0];
  for (const [bone, from, to] of links) {
    const share = smoothstep(from, to, value);
    if (share > 0) skin = [skin[1], bone, share];
  }
  return skin;
}

const THUMB_AXES = OUTWARD.map((outward) => new Vector3(0.75, 0.5 * outward, -0.4 * outward).normalize());
const [local, tilt] = [new Quaternion(), new Quaternion()];
/** An open hand is never quite flat. */
const curlAngle = (curl: number): number => 0.14 + curl * 1.4;

/** Places every bone of FIGURE_BONES in the world. */
export function placeFigure(pose: Pose, placed: PlacedBones): void {
  pose.positions.forEach((position, joint) => {
    placed.positions[joint].copy(position);
    placed.rotations[joint].copy(pose.rotations[joint]);
  });
  for (const side of SIDES) {
    const [ear, { index, others, thumb }] = [pose.ears[side], pose.hands[side]];
    local.setFromAxisAngle(X_AXIS, ear.nod).multiply(tilt.setFromAxisAngle(Z_AXIS, ear.tilt * 0.7));
    placed.turn(boneOf(side, 'Ear'), local);
    local.setFromAxisAngle(Z_AXIS, -OUTWARD[side] * curlAngle(index));
    placed.turn(boneOf(side, 'Index'), local);
    placed.turn(boneOf(side, 'IndexTip'), local);
    local.setFromAxisAngle(Z_AXIS, -OUTWARD[side] * curlAngle(others));
    placed.turn(boneOf(side, 'Fingers'), local);
    placed.turn(boneOf(side, 'FingerTips'), local);
    placed.turn(boneOf(side, 'Thumb'), local.setFromAxisAngle(THUMB_AXES[side], thumb * 1.05));
  }
}
