import type { Random } from '../../src/maths/random.js';
import { wrap } from '../../src/maths/scalar.js';
import { whole } from './music.js';

const MAJOR = [0, 2, 4, 5, 7, 9, 11];
const MINOR = [0, 2, 3, 5, 7, 8, 10];
const DORIAN = [0, 2, 3, 5, 7, 9, 10];
const HARMONIC_MINOR = [0, 2, 3, 5, 7, 8, 11];
const PHRYGIAN = [0, 1, 3, 5, 7, 8, 10];
export const PHRASE_BARS = 4;

export interface Harmony {
  /** The scale degree of the chord's root at a beat, from 0. */
  degreeAt(beat: number): number;
  /** The MIDI key of a scale degree; degree 0 is in the bass and each 7 is an octave. */
  pitchOf(degree: number): number;
}

/** Four-bar progressions that change chord on bar lines, or halfway through bars, or hardly at all. */
export function createHarmony(random: Random, beatsPerBar: number, vampChance: number): Harmony {
  const scale = random.pick([MAJOR, MAJOR, MAJOR, MINOR, MINOR, DORIAN, HARMONIC_MINOR, PHRYGIAN]);
  const tonic = whole(random, 28, 39);
  const isVamp = random.chance(vampChance);
  const barsPerChord = random.pick([1, 1, 1, 2]);
  const splitChance = random.pick([0, 0, 0.15, 0.3, 0.8]) / barsPerChord;
  const anyDegree = (): number => (isVamp ? 0 : random.pick([0, 0, 1, 2, 3, 3, 4, 4, 5, 5, 6]));
  const phrase = (): number[] => {
    const degrees: number[] = [];
    let degree = random.chance(0.65) ? 0 : anyDegree();
    for (let bar = 0; bar < PHRASE_BARS; bar++) {
      if (bar > 0 && bar % barsPerChord === 0) degree = anyDegree();
      for (let beat = 0; beat < beatsPerBar; beat++) {
        if (beat === 2 && random.chance(splitChance / (beatsPerBar === 3 ? 3 : 1))) degree = anyDegree();
        degrees.push(degree);
      }
    }
    return degrees;
  };
  const phrases = [phrase(), phrase(), phrase()];
  const form = random.pick([[0], [0, 1], [0, 0, 1, 1], [0, 1, 0, 2]]).flatMap((index) => phrases[index]);
  return {
    degreeAt: (beat) => form[wrap(Math.floor(beat), form.length)],
    pitchOf: (degree) => tonic + 12 * Math.floor(degree / 7) + scale[wrap(degree, 7)],
  };
}
