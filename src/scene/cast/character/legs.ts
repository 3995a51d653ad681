import { Matrix4, Quaternion, Vector3 } from 'three';
import { cornerAngle, HIP, SIDES, type Side, X_AXIS } from '../../../dance/body/kinematics.js';
import { createPose, JOINT, type Pose } from '../../../dance/skeleton.js';
import { clamp } from '../../../maths/scalar.js';
import type { CharacterModel } from '../../../show/models/character-model.js';
import type { PlacedBones } from '../skinning.js';

/** The dance rocks back on a heel this far behind the ankle. */
const DANCED_HEEL = 0.08;
/** Broad hips widen the stance, by up to this much. */
const WIDEST_STANCE = 1.35;

/** A leg's lengths, and its foot as seen from the ankle. */
interface Leg {
  thigh: number;
  shin: number;
  heel: Vector3;
  ball: Vector3;
  ballHeight: number;
}

function legOf(rest: readonly Vector3[], side: Side, heel: number): Leg {
  const [hip, knee, ankle, ball] = rest.slice(HIP[side]);
  return {
    thigh: hip.distanceTo(knee),
    shin: knee.distanceTo(ankle),
    heel: new Vector3(0, -ankle.y, -heel),
    ball: ball.clone().sub(ankle),
    ballHeight: ball.y,
  };
}

const BIND = createPose().positions;
const DANCED = legOf(BIND, 0, DANCED_HEEL);
const [point, up, hinge, ahead] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const [basis, world, bend] = [new Matrix4(), new Quaternion(), new Quaternion()];

/** How high the ankle is when the foot, turned so, just touches the floor. */
function touchingHeight({ heel, ball, ballHeight }: Leg, turn: Quaternion): number {
  return Math.max(-point.copy(heel).applyQuaternion(turn).y, ballHeight - point.copy(ball).applyQuaternion(turn).y);
}

/**
 * Gives a function that places a character's pelvis and legs. The ball of each foot follows the dance's on a fixed
 * scale, so a planted foot stays planted, and the pelvis sinks until both legs reach.
 */
export function createLegs(
  model: CharacterModel,
  alignments: readonly Quaternion[],
  home: Vector3,
  placed: PlacedBones,
): (pose: Pose) => void {
  const rest = model.bones.map(({ position }) => new Vector3(...position));
  const legs = SIDES.map((side) => legOf(rest, side, model.sole.heel));
  const scale = (legs[0].thigh + legs[0].shin) / (DANCED.thigh + DANCED.shin);
  const hipWidth = (joints: readonly Vector3[]): number => joints[HIP[0]].distanceTo(joints[HIP[1]]);
  const stride = clamp(hipWidth(rest) / hipWidth(BIND), scale, scale * WIDEST_STANCE);
  const ankles = SIDES.map(() => new Vector3());
  const { positions, rotations } = placed;
  const stepOut = (place: Vector3): Vector3 => place.sub(home).multiplyScalar(stride).add(home);

  function findAnkle(pose: Pose, side: Side): void {
    const [foot, leg] = [HIP[side] + 2, legs[side]];
    const turn = pose.rotations[foot];
    stepOut(ankles[side].copy(pose.positions[foot + 1])).sub(point.copy(leg.ball).applyQuaternion(turn));
    const lift = Math.max(0, pose.positions[foot].y - touchingHeight(DANCED, turn));
    ankles[side].y = lift * scale + touchingHeight(leg, turn);
  }

  function placeLeg(pose: Pose, side: Side): void {
    const [hip, { thigh, shin }] = [HIP[side], legs[side]];
    const reach = up.subVectors(placed.carry(hip), ankles[side]).length();
    hinge.copy(X_AXIS).applyQuaternion(pose.rotations[hip]);
    ahead.crossVectors(hinge, up.normalize()).normalize();
    world.setFromRotationMatrix(basis.makeBasis(hinge.crossVectors(up, ahead), up, ahead));
    world.multiply(bend.setFromAxisAngle(X_AXIS, -cornerAngle(thigh, reach, shin)));
    rotations[hip].multiplyQuaternions(world, alignments[hip]);
    world.multiply(bend.setFromAxisAngle(X_AXIS, Math.PI - cornerAngle(thigh, shin, reach)));
    rotations[hip + 1].multiplyQuaternions(world, alignments[hip + 1]);
    placed.carry(hip + 1);
    for (const joint of [hip + 2, hip + 3]) {
      rotations[joint].copy(model.bones[joint].absent ? rotations[joint - 1] : pose.rotations[joint]);
      placed.carry(joint);
    }
  }

  return (pose) => {
    const pelvis = positions[JOINT.hips].lerpVectors(pose.positions[HIP[0]], pose.positions[HIP[1]], 0.5);
    const height = (pelvis.y + DANCED.heel.y) * scale - legs[0].heel.y;
    stepOut(pelvis).y = height;
    rotations[JOINT.hips].copy(pose.rotations[JOINT.hips]);
    for (const side of SIDES) {
      findAnkle(pose, side);
      const longest = (legs[side].thigh + legs[side].shin) * 0.999;
      const { x, y, z } = point.subVectors(placed.carry(HIP[side]), ankles[side]);
      pelvis.y -= Math.max(0, y - Math.sqrt(Math.max(longest ** 2 / 9, longest ** 2 - x * x - z * z)));
    }
    for (const side of SIDES) placeLeg(pose, side);
  };
}
