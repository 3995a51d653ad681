import { SAMPLE_RATE } from '../../src/audio/beats/bands.js';
import { type Random, smoothNoise } from '../../src/maths/random.js';
import { clamp, lastAtOrBefore } from '../../src/maths/scalar.js';
import {
  addInto,
  compress,
  echo,
  filter,
  reverberate,
  rootMeanSquare,
  saturate,
  shapeLevel,
  whiteNoise,
} from './effects.js';
import { playPart } from './instruments.js';
import { bell, decibels, logBetween, type Part, whole } from './music.js';
import type { Performance } from './perform.js';
import type { SoundBank } from './sound-bank.js';

/** Plays, treats and balances the parts. The result has an average level of 1. */
export function mixBand(
  random: Random,
  bank: SoundBank,
  { parts, beatSeconds }: Performance,
  length: number,
): Float32Array {
  const isElectronic = parts.some((part) => part.sound === 'synth' || part.sound === 'rapper');
  const pumps = isElectronic && random.chance(0.25);
  const beatLength = beatSeconds[1] - beatSeconds[0];
  const drumLevel = bell(random) * 4 + (isElectronic ? 1 : -2);
  const [dry, wet, stem] = [0, 1, 2].map(() => new Float32Array(length));
  for (const part of parts) {
    playPart(random, bank, part, stem.fill(0), isElectronic);
    const isHeavy = part.sound === 29 || part.sound === 30;
    if (random.chance(isHeavy ? 0.7 : 0.1)) saturate(stem, logBetween(random, 0.3, isHeavy ? 20 : 3));
    if (isHeavy) filter(stem, () => 4000, [1, 0.3, 0]);
    if (part.role !== 'drums' && part.role !== 'bass' && random.chance(isElectronic ? 0.3 : 0.06)) {
      echo(stem, beatLength * random.pick([0.75, 0.75, 0.5, 1, 1.5, 0.6]), random.between(0.2, 0.55));
    }
    if (isElectronic && random.chance(0.15)) {
      const seed = whole(random, 0, 1e9);
      filter(stem, (seconds) => 1500 * 5 ** smoothNoise(seed, seconds / 6), [1, 0, 0], 0.8);
    }
    if (pumps && part.role !== 'drums')
      duckOnBeats(stem, beatSeconds, random.between(0.4, 0.95), beatLength * random.between(0.3, 0.7));
    const level = usualLevel(part) + (part.role === 'drums' ? drumLevel : 0) + (isHeavy ? 4 : 0) + bell(random) * 3.5;
    const staysDry = part.role === 'bass' || (part.role === 'drums' && random.chance(0.5));
    addInto(staysDry ? dry : wet, stem, decibels(level) / soundingLevel(stem));
  }
  if (random.chance(0.85)) reverberate(random, wet, logBetween(random, 0.4, 3), logBetween(random, 0.12, 0.9));
  addInto(dry, wet, 1);
  const gain = 1 / rootMeanSquare(dry);
  shapeLevel(dry, () => gain);
  return dry;
}

function usualLevel({ role, notes, sound }: Part): number {
  if (role === 'drums') return notes.some((note) => note.pitch <= 36) ? 1 : notes[0].pitch <= 40 ? -5 : -12;
  if (sound === 'singer' || sound === 'rapper') return -1;
  return { bass: -1, chords: -6, lead: -5 }[role];
}

/** The level of the loudest few seconds, so that a part that mostly rests is not turned up for it. */
function soundingLevel(stem: Float32Array): number {
  const span = 3 * SAMPLE_RATE;
  return Math.max(
    ...Array.from({ length: Math.ceil(stem.length / span) }, (_, at) =>
      rootMeanSquare(stem.subarray(at * span, (at + 1) * span)),
    ),
    1e-4,
  );
}

function duckOnBeats(stem: Float32Array, beatSeconds: number[], depth: number, recoverySeconds: number): void {
  shapeLevel(stem, (seconds) => {
    const beat = Math.max(
      0,
      lastAtOrBefore(beatSeconds.length, (at) => beatSeconds[at], seconds),
    );
    return 1 - depth * clamp(1 - (seconds - beatSeconds[beat]) / recoverySeconds);
  });
}

/** What mastering, old tape and poor speakers do to a recording. */
export function master(random: Random, samples: Float32Array): void {
  const tone = logBetween(random, 250, 4000);
  filter(
    samples,
    () => tone,
    [0, -2, 1].map((usual) => decibels(usual + bell(random) * 3.5)),
  );
  if (random.chance(0.5)) filter(samples, () => 110, [decibels(random.between(2, 10)), 1.2, 1]);
  if (random.chance(0.2)) {
    const cutsTreble = random.chance(0.5);
    const hertz = cutsTreble ? logBetween(random, 1200, 7000) : logBetween(random, 80, 450);
    filter(samples, () => hertz, cutsTreble ? [1, 0, 0] : [0, 0, 1]);
  }
  if (random.chance(0.6)) compress(samples, random.between(0.3, 0.9), logBetween(random, 0.05, 0.4));
  if (random.chance(0.4)) saturate(samples, logBetween(random, 0.1, 0.8));
  if (random.chance(0.5)) {
    const noise = whiteNoise(random, samples.length);
    const hertz = logBetween(random, 100, 8000);
    filter(noise, () => hertz, [1, 0.7, 0.15]);
    addInto(samples, noise, (decibels(random.between(-50, -10)) * rootMeanSquare(samples)) / rootMeanSquare(noise));
  }
}
