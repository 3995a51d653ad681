import { Euler, Vector3 } from 'three';
import { hash, smoothNoise } from '../../maths/random.js';
import { wrap } from '../../maths/scalar.js';
import { ARM_CHANNELS, poseArm } from '../body/arm.js';
import { moveFigure, SIDES, turnJoint } from '../body/kinematics.js';
import { FOOT_CHANNELS, lowerToReach, poseLeg, sinkOf } from '../body/leg.js';
import { sumImpulses } from '../body/spring.js';
import type { Spot } from '../choreography/crew.js';
import { JOINT, type Pose } from '../skeleton.js';
import { wobbleEars } from './ears.js';
import { heightAt, spinAt } from './flourishes.js';
import { BALL_AHEAD, sampleFoot } from './footwork.js';
import type { Passage } from './passage.js';
import { HIT_RESPONSE } from './syncopation.js';
import { sampleTrack } from './track.js';

const EASY_HIP_HEIGHT = 0.86;
const CHIN_UP = 0.06;
const BREATH_SECONDS = 3.8;
/** The bounce travels up the body: the chest nods this long after the knees give, and the head twice as long. */
const BOUNCE_LAG_SECONDS = 0.025;
const HAND_LAG_SECONDS = 0.04;

const weight = new Float64Array(3);
const hips = new Float64Array(6);
const chest = new Float64Array(3);
const head = new Float64Array(3);
const bounce = new Float64Array(1);
const hit = new Float64Array(2);
const arm = new Float64Array(ARM_CHANNELS);
const armBefore = new Float64Array(3);
const feet = SIDES.map(() => new Float64Array(FOOT_CHANNELS));
const euler = new Euler(0, 0, 0, 'YXZ');
const vector = new Vector3();

const bounceAt = (passage: Passage, seconds: number): number => sampleTrack(passage.bounce, seconds, bounce)[0];
const drift = (seed: number, channel: number, seconds: number): number =>
  smoothNoise(hash(seed, channel), 0.4 * seconds + 0.37 * channel);

function poseLowerBody(pose: Pose, passage: Passage, seconds: number): void {
  const facing = sampleTrack(passage.weight, seconds, weight)[2];
  const cos = Math.cos(facing);
  const sin = Math.sin(facing);
  const down = bounceAt(passage, seconds);
  // The hips go back as they sink, as they must for the body to stay over its feet.
  const forward = hips[5] + 0.25 * Math.min(0, hips[4] - down);
  pose.positions[JOINT.hips].set(
    weight[0] + hips[3] * cos + forward * sin,
    EASY_HIP_HEIGHT + hips[4] - down,
    weight[1] + forward * cos - hips[3] * sin,
  );
  pose.rotations[JOINT.hips].setFromEuler(euler.set(hips[0] + 0.6 * down, facing + hips[1], -hips[2]));
  for (const side of SIDES) lowerToReach(pose, side, sampleFoot(passage.steps[side], seconds, feet[side]));
  for (const side of SIDES) poseLeg(pose, side, feet[side], facing + hips[1]);
}

function poseSpine(pose: Pose, passage: Passage, seconds: number, seed: number): void {
  const breath = 0.025 * Math.sin(2 * Math.PI * wrap(seconds / BREATH_SECONDS + seed / 2 ** 32));
  const nod = bounceAt(passage, seconds - 2 * BOUNCE_LAG_SECONDS);
  const bend = chest[0] - hips[0] + 0.5 * bounceAt(passage, seconds - BOUNCE_LAG_SECONDS);
  const turn = chest[1] - hips[1] + 0.12 * hit[1] + 0.04 * drift(seed, 0, seconds);
  const tilt = chest[2] - hips[2] + 0.02 * drift(seed, 1, seconds);
  const swell = breath + 0.16 * hit[0];
  turnJoint(pose, JOINT.spine, 0.5 * bend + 0.5 * swell, 0.45 * turn, -0.55 * tilt);
  turnJoint(pose, JOINT.chest, 0.5 * bend - 1.5 * swell, 0.55 * turn, -0.45 * tilt);
  // Left alone, the head keeps its face towards the audience.
  const headBend = head[0] - 0.7 * chest[0] + 0.9 * nod + 1.5 * swell - CHIN_UP;
  const headTurn = head[1] - 0.5 * chest[1] - 0.35 * weight[2] + 0.07 * drift(seed, 2, seconds);
  const headTilt = head[2] - 0.2 * chest[2] + 0.1 * hit[1] + 0.04 * drift(seed, 3, seconds);
  turnJoint(pose, JOINT.neck, 0.5 * headBend, 0.5 * headTurn, -0.5 * headTilt);
  turnJoint(pose, JOINT.head, 0.5 * headBend, 0.5 * headTurn, -0.5 * headTilt);
}

/** Poses a dancer at a time within the passage. A spin turns about `spot`. */
export function perform(pose: Pose, passage: Passage, seconds: number, spot: Spot, seed: number): Pose {
  sampleTrack(passage.hips, seconds, hips);
  sampleTrack(passage.chest, seconds, chest);
  sampleTrack(passage.head, seconds, head);
  sumImpulses(passage.hits, HIT_RESPONSE, seconds, hit);
  poseLowerBody(pose, passage, seconds);
  poseSpine(pose, passage, seconds, seed);
  for (const side of SIDES) {
    sampleTrack(passage.arms[side], seconds, arm);
    sampleTrack(passage.arms[side], seconds - HAND_LAG_SECONDS, armBefore);
    vector.set(arm[0] - armBefore[0], arm[1] - armBefore[1], arm[2] - armBefore[2]).divideScalar(HAND_LAG_SECONDS);
    poseArm(pose, side, arm, vector, chest[0]);
  }
  const spin = spinAt(passage.flourishes, seconds);
  const lift = Math.max(heightAt(passage.flourishes, seconds), sinkOf(pose, 0) - 1e-4, sinkOf(pose, 1) - 1e-4);
  moveFigure(pose, spin, spot[0], spot[1] + BALL_AHEAD, lift);
  wobbleEars(pose, passage.earImpulses, seconds);
  return pose;
}
