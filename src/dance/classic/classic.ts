import { Euler, Quaternion } from 'three';
import type { Score } from '../../score/score.js';
import { placeArm } from '../body/keep-out.js';
import { HIP, OUTWARD, SHOULDER, SIDES, type Side, turnJoint } from '../body/kinematics.js';
import { brake, brakedRotation } from '../body/limits.js';
import { type Impulse, impulseResponse, type Spring, sumImpulses } from '../body/spring.js';
import { spotOf } from '../choreography/crew.js';
import type { Dance } from '../dance.js';
import { wobbleEars } from '../motion/ears.js';
import { rememberRecent } from '../motion/recent.js';
import type { DanceSettings } from '../settings.js';
import { JOINT, OFFSETS, type Pose } from '../skeleton.js';
import { impulsesOf, LONGEST_DELAY_SECONDS, STRING_SECONDS, throwName } from './impulses.js';
import { CLASSIC_CHANNELS, LIMB, LIMBS, NECK, WAIST } from './throws.js';

/** Velocity loses 5% every 1/60 s, and a swing peaks 0.23 s after its impulse. */
export const CLASSIC_SPRING: Spring = { frequency: 5.7, decay: (-60 * Math.log(0.95)) / 2 };

const RESPONSE = impulseResponse(CLASSIC_SPRING);
const STRINGS_FELT = Math.ceil((RESPONSE.end + LONGEST_DELAY_SECONDS) / STRING_SECONDS);

const LOOSE_HAND = { index: 0.25, others: 0.35, thumb: 0.3 };

const angles = new Float64Array(CLASSIC_CHANNELS);
const euler = new Euler(0, 0, 0, 'XZY');
const shoulder = new Quaternion();
const twist = new Quaternion();
const elbow = new Quaternion();
const wrist = new Quaternion();

function poseLimbs(pose: Pose, side: Side): void {
  const [first, out] = [LIMBS[side], OUTWARD[side]];
  const sideways = brake(0.45 + angles[first + LIMB.armSideways], 0.1, 2.5, 0.25);
  const forward = brake(0.1 + angles[first + LIMB.armForward], -0.8, 2.2, 0.3);
  shoulder.setFromEuler(euler.set(-forward, 0, out * (sideways - Math.PI / 2)));
  shoulder.multiply(twist.setFromEuler(euler.set(-brake(angles[first + LIMB.armTwist], -0.6, 1.4), 0, 0)));
  brakedRotation(SHOULDER[side] + 1, 0, -out * (0.8 + angles[first + LIMB.elbow]), 0, elbow);
  placeArm(pose, side, shoulder, elbow, wrist);

  const legForward = brake(angles[first + LIMB.legForward], -0.35, 1.4, 0.25);
  const legSideways = brake(0.08 + angles[first + LIMB.legSideways], 0, 0.8, 0.06);
  const knee = brake(0.06 + angles[first + LIMB.knee], 0, 2, 0.05);
  turnJoint(pose, HIP[side], -legForward - 0.03, 0, out * legSideways);
  turnJoint(pose, HIP[side] + 1, knee, 0, 0);
  // The ankle is not a sprung joint: it only keeps the toes out of the floor.
  turnJoint(pose, HIP[side] + 2, Math.min(0, legForward + 0.03 - knee), 0, -out * Math.min(0.1, legSideways));
  turnJoint(pose, HIP[side] + 3, 0, 0, 0);
  Object.assign(pose.hands[side], LOOSE_HAND);
}

function earImpulse({ seconds, peaks }: Impulse): Impulse {
  return { seconds, peaks: [-0.6 * (peaks[WAIST] + peaks[NECK]), -0.6 * (peaks[WAIST + 2] + peaks[NECK + 2]), 0] };
}

/** Ten sprung joints on a fixed pelvis: the waist, the neck, and two each of shoulders, elbows, hips and knees. */
export function danceClassic(score: Score, crew: DanceSettings['crew'], seed: number): Dance {
  const dancers = Array.from({ length: crew.size }, (_, dancer) => {
    const stringImpulses = rememberRecent(2 * STRINGS_FELT, (string) => impulsesOf(score, string, seed, dancer));
    const felt = rememberRecent(3, (string) => {
      const impulses = Array.from({ length: STRINGS_FELT + 1 }, (_, at) => stringImpulses(string - STRINGS_FELT + at));
      return { body: impulses.flat(), ears: impulses.flat().map(earImpulse) };
    });
    return { felt, spot: spotOf(dancer, crew.formation) };
  });
  return {
    dancerCount: crew.size,
    moves: Array.from({ length: Math.ceil(score.durationSeconds / STRING_SECONDS) }, (_, string) => ({
      start: string * STRING_SECONDS,
      end: Math.min(score.durationSeconds, (string + 1) * STRING_SECONDS),
      name: throwName('shoulders', string, seed),
    })),
    poseAt(dancer, seconds, pose) {
      const { felt, spot } = dancers[dancer];
      const { body, ears } = felt(Math.floor(seconds / STRING_SECONDS));
      sumImpulses(body, RESPONSE, seconds, angles);
      pose.positions[JOINT.hips].set(spot[0], OFFSETS[JOINT.hips].y, spot[1]);
      pose.rotations[JOINT.hips].identity();
      turnJoint(pose, JOINT.spine, angles[WAIST], angles[WAIST + 1], angles[WAIST + 2]);
      turnJoint(pose, JOINT.chest, 0, 0, 0);
      turnJoint(pose, JOINT.neck, angles[NECK], angles[NECK + 1], angles[NECK + 2]);
      turnJoint(pose, JOINT.head, 0, 0, 0);
      for (const side of SIDES) poseLimbs(pose, side);
      wobbleEars(pose, ears, seconds);
      return pose;
    },
  };
}
