import { Euler, Quaternion } from 'three';
import { localRotation } from '../dance/body/kinematics.js';
import { DEGREE } from '../dance/body/limits.js';
import { BODY, JOINT_NAMES, OFFSETS, PARENTS, type Pose } from '../dance/skeleton.js';
import { frameSeconds } from '../video/timing.js';
import { convertFrames, type Motion, rounded } from './motion.js';

const END_SITES: Record<string, number[]> = {
  head: [0, BODY.helmetLift + BODY.helmetRadius, 0],
  leftHand: [BODY.handLength, 0, 0],
  rightHand: [-BODY.handLength, 0, 0],
  leftToes: [0, 0, 0.07],
  rightToes: [0, 0, 0.07],
};
const ROTATION_CHANNELS = 'Zrotation Xrotation Yrotation';

/** The joint tree is already in the depth-first order in which BVH lists its channels. */
function jointLines(joint: number): string[] {
  const name = JOINT_NAMES[joint];
  // Readers disagree on whether the root's offset adds to its position, so it has none.
  const own =
    joint === 0
      ? ['OFFSET 0 0 0', `CHANNELS 6 Xposition Yposition Zposition ${ROTATION_CHANNELS}`]
      : [`OFFSET ${OFFSETS[joint].toArray().join(' ')}`, `CHANNELS 3 ${ROTATION_CHANNELS}`];
  const children = PARENTS.flatMap((parent, child) => (parent === joint ? jointLines(child) : []));
  const end = END_SITES[name] ? ['End Site', '{', `\tOFFSET ${END_SITES[name].join(' ')}`, '}'] : [];
  const inner = [...own, ...children, ...end].map((line) => `\t${line}`);
  return [`${joint === 0 ? 'ROOT' : 'JOINT'} ${name}`, '{', ...inner, '}'];
}

/** Of all the angles for a rotation, those nearest to the frame before, so that an editor's curves have no jumps. */
function nearestAngles({ x, y, z }: Euler, before: number[]): number[] {
  const [first, second] = [
    [z, x, y],
    [z + Math.PI, Math.PI - x, y + Math.PI],
  ].map((angles) =>
    angles.map((angle, axis) => angle + 2 * Math.PI * Math.round((before[axis] - angle) / 2 / Math.PI)),
  );
  const distance = (angles: number[]): number =>
    angles.reduce((sum, angle, axis) => sum + Math.abs(angle - before[axis]), 0);
  return distance(first) <= distance(second) ? first : second;
}

/** The lead's motion as BVH, in metres and degrees, on a skeleton that rests in a T. */
export async function* motionBvh(motion: Motion): AsyncGenerator<string> {
  const timing = [`Frames: ${motion.frameCount}`, `Frame Time: ${frameSeconds(1, motion.rate).toFixed(10)}`];
  yield ['HIERARCHY', ...jointLines(0), 'MOTION', ...timing, ''].join('\n');
  const [local, euler] = [new Quaternion(), new Euler()];
  let angles = JOINT_NAMES.map(() => [0, 0, 0]);
  const frameLine = (pose: Pose): string => {
    angles = angles.map((before, joint) =>
      nearestAngles(euler.setFromQuaternion(localRotation(pose, joint, pose.rotations[joint], local), 'ZXY'), before),
    );
    const place = pose.positions[0].toArray().map((metres) => rounded(metres, 5));
    return `${place.join(' ')} ${angles.map((turn) => turn.map((angle) => rounded(angle / DEGREE, 3)).join(' ')).join(' ')}\n`;
  };
  for await (const lines of convertFrames(motion, 0, frameLine)) yield lines.join('');
}
