import type { Dance } from '../../src/dance/dance.js';
import { createPose } from '../../src/dance/skeleton.js';
import { hash, hashUnit } from '../../src/maths/random.js';
import { FPS } from './measures.js';

const STANDING = createPose().positions;
const NOISE_METRES = 0.02;

function shaken(metres: number): Dance {
  return {
    dancerCount: 1,
    moves: [],
    poseAt(_dancer, seconds, pose) {
      pose.positions.forEach((position, joint) => {
        const noise = (axis: number): number => 2 * hashUnit(hash(Math.round(seconds * FPS), joint), axis) - 1;
        position.set(noise(0), noise(1), noise(2)).multiplyScalar(metres).add(STANDING[joint]);
      });
      return pose;
    },
  };
}

/** Two things that are not dancing. A measure that they pass proves nothing. */
export const CONTROLS = { 'white noise': shaken(NOISE_METRES), frozen: shaken(0) };
