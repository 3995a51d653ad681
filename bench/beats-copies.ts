import { createRandom } from '../src/maths/random.js';
import { addInto, changeSpeed, filter, reverberate, rootMeanSquare, whiteNoise } from './train/effects.js';

/** A way of spoiling a recording that leaves its beats where they were, apart from its `speed`. */
export interface Copy {
  name: string;
  speed?: number;
  alter(samples: Float32Array): Float32Array;
}

function inPlace(name: string, effect: (samples: Float32Array) => void): Copy {
  return {
    name,
    alter(samples) {
      effect(samples);
      return samples;
    },
  };
}

function addNoise(samples: Float32Array): void {
  const noise = whiteNoise(createRandom(1, 'noise'), samples.length);
  addInto(samples, noise, (10 ** (-10 / 20) * rootMeanSquare(samples)) / rootMeanSquare(noise));
}

export const COPIES: Copy[] = [
  { name: 'as they are', alter: (samples) => samples },
  ...[0.88, 1.12].map(
    (speed): Copy => ({ name: `at ${speed} times the speed`, speed, alter: (samples) => changeSpeed(samples, speed) }),
  ),
  inPlace('nothing above 2 kHz', (samples) => filter(samples, () => 2000, [1, 0, 0])),
  inPlace('nothing below 300 Hz', (samples) => filter(samples, () => 300, [0, 0, 1])),
  inPlace('white noise 10 dB down', addNoise),
  inPlace('in a 2 s hall', (samples) => reverberate(createRandom(1, 'hall'), samples, 2, 0.7)),
];
