import { brake } from '../body/limits.js';
import { type Impulse, impulseResponse, sumImpulses } from '../body/spring.js';
import type { Pose } from '../skeleton.js';

const EAR_RESPONSE = impulseResponse({ frequency: 19, decay: 5.5 });
const FURTHEST_SWING = 0.6;
/** The two ears never flap quite together. */
const RIGHT_EAR_LAG_SECONDS = 0.025;

const swing = new Float64Array(3);

/** Wobbles the ears. An impulse's peaks are nod, tilt and droop, which tilts the two ears away from each other. */
export function wobbleEars(pose: Pose, impulses: readonly Impulse[], seconds: number): void {
  for (let side = 0; side < 2; side++) {
    sumImpulses(impulses, EAR_RESPONSE, seconds - side * RIGHT_EAR_LAG_SECONDS, swing);
    pose.ears[side].nod = brake(swing[0], -FURTHEST_SWING, FURTHEST_SWING, 0.4);
    pose.ears[side].tilt = brake(swing[1] + (side ? swing[2] : -swing[2]), -FURTHEST_SWING, FURTHEST_SWING, 0.4);
  }
}
