import { createRandom, hash, streamSeed } from '../../maths/random.js';
import { lerp } from '../../maths/scalar.js';
import { meanLevel } from '../../score/readings.js';
import { HOPS_PER_SECOND, type Score } from '../../score/score.js';
import type { Impulse } from '../body/spring.js';
import { CLASSIC_CHANNELS, JOINT_MOVES, LIMBS } from './throws.js';

/** Each joint keeps one of its moves for this long, then draws another. */
export const STRING_SECONDS = 4;
export const LONGEST_DELAY_SECONDS = 0.16;

const RISE_HOPS = 3;
/** A hit is the steepest rise of the bass within this many hops either way. */
const CLEAR_HOPS = 11;
const SMALLEST_RISE = 8;
const SWING_BACK_HOPS = 36;

function isBassHit(bass: Uint8Array, hop: number): boolean {
  const riseAt = (at: number): number => (bass[at] ?? 0) - (bass[at - RISE_HOPS] ?? 0);
  const rise = riseAt(hop);
  if (rise < SMALLEST_RISE) return false;
  for (let away = 1; away <= CLEAR_HOPS; away++) {
    if (riseAt(hop - away) >= rise || riseAt(hop + away) > rise) return false;
  }
  return true;
}

/** The name of the move that a group of joints makes during one string. */
export function throwName(group: string, string: number, seed: number): string {
  const names = Object.keys(JOINT_MOVES[group].throws);
  return names[hash(streamSeed(seed, group), string) % names.length];
}

/** The impulses from the bass hits in one string. A quieter hit is smaller and comes later, which syncopates. */
export function impulsesOf({ envelopes }: Score, string: number, seed: number, dancer: number): Impulse[] {
  const random = createRandom(hash(hash(seed, dancer), string), 'classic');
  // Music without bass is followed by its loudness instead.
  const hasBass = meanLevel(envelopes.bass, string * STRING_SECONDS, (string + 1) * STRING_SECONDS) > 0.08;
  const driver = hasBass ? envelopes.bass : envelopes.loudness;
  const impulses: Impulse[] = [];
  const hops = STRING_SECONDS * HOPS_PER_SECOND;
  let lastHop = string * hops - 1;
  while (string * hops - lastHop < SWING_BACK_HOPS && !isBassHit(driver, lastHop)) lastHop--;
  for (let hop = string * hops; hop < (string + 1) * hops; hop++) {
    if (!isBassHit(driver, hop)) continue;
    const seconds = hop / HOPS_PER_SECOND;
    const loudness = meanLevel(envelopes.loudness, seconds, seconds + 0.1);
    // A hit that comes while the joints are swinging back has that swing to overcome.
    const opposed = hop - lastHop < SWING_BACK_HOPS ? 1.22 : 0.85;
    lastHop = hop;
    const size = opposed * loudness * lerp(0.6, 1.05, driver[hop] / 255);
    const peaks = new Array<number>(CLASSIC_CHANNELS).fill(0);
    for (const [group, { chance, paired, throws }] of Object.entries(JOINT_MOVES)) {
      for (const first of paired ? LIMBS : [0]) {
        if (!random.chance(chance)) continue;
        for (const [channel, peak = 0] of Object.entries(throws[throwName(group, string, seed)](random))) {
          peaks[first + Number(channel)] += size * peak;
        }
      }
    }
    impulses.push({ seconds: seconds + LONGEST_DELAY_SECONDS * (1 - loudness), peaks });
  }
  return impulses;
}
