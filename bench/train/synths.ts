import { SAMPLE_RATE } from '../../src/audio/beats/bands.js';
import type { Random } from '../../src/maths/random.js';
import { addInto, filter, saturate, shapeLevel, whiteNoise } from './effects.js';
import { logBetween, type Note } from './music.js';
import { SAMPLE_LENGTH } from './sound-bank.js';

const VOWELS = [
  [730, 1090, 2440],
  [530, 1840, 2480],
  [300, 2200, 3000],
  [570, 840, 2410],
  [320, 870, 2240],
];

function hertzOf(pitch: number): number {
  return 440 * 2 ** ((pitch - 69) / 12);
}

/** Adds a sawtooth whose corner is rounded, so that it aliases little. */
function addSaw(samples: Float32Array, hertzAt: (seconds: number) => number, startPhase: number, gain: number): void {
  let phase = startPhase;
  let step = 0;
  for (let index = 0; index < samples.length; index++) {
    if (index % 64 === 0) step = hertzAt(index / SAMPLE_RATE) / SAMPLE_RATE;
    phase += phase + step >= 1 ? step - 1 : step;
    const rounding = phase < step ? (1 - phase / step) ** 2 : phase > 1 - step ? -((1 - (1 - phase) / step) ** 2) : 0;
    samples[index] += gain * (2 * phase - 1 + rounding);
  }
}

/** A subtractive patch: sub bass, square, pluck, supersaw or pad, as the draw has it. */
export function designSynth(random: Random, isBass: boolean): (pitch: number) => Float32Array {
  const shape = random.pick(['saw', 'square', 'detuned', 'detuned']);
  const detune = random.between(0.002, 0.012);
  const brightness = logBetween(random, isBass ? 1 : 2, 30);
  const sweep = random.pick([0, 2, 6, 15]);
  const sweepSeconds = logBetween(random, 0.03, 0.4);
  const damping = random.between(0.3, 1.5);
  const attackSeconds = random.chance(0.2) ? logBetween(random, 0.02, 0.3) : 0.003;
  const decaySeconds = logBetween(random, 0.12, 10);
  return (pitch) => {
    const hertz = hertzOf(pitch);
    const samples = new Float32Array(SAMPLE_LENGTH);
    addSaw(samples, () => hertz, 0, 1);
    if (shape === 'square') addSaw(samples, () => hertz, 0.5, -1);
    for (const side of shape === 'detuned' ? [-1, 0.7] : [])
      addSaw(samples, () => hertz * (1 + side * detune), random.next(), 0.8);
    filter(
      samples,
      (seconds) => hertz * brightness * (1 + sweep * Math.exp(-seconds / sweepSeconds)),
      [1, 0, 0],
      damping,
    );
    shapeLevel(samples, (seconds) => Math.min(1, seconds / attackSeconds) * Math.exp(-seconds / decaySeconds));
    return samples;
  };
}

/** A metronome's beep or tick. */
export function synthClick(random: Random): Float32Array {
  const hertz = logBetween(random, 55, 3500);
  const decaySeconds = logBetween(random, 0.002, 0.06);
  const isGated = random.chance(0.25);
  const samples = whiteNoise(random, 0.3 * SAMPLE_RATE);
  if (random.chance(0.75))
    samples.set(samples.map((_, index) => Math.sin((2 * Math.PI * hertz * index) / SAMPLE_RATE)));
  shapeLevel(samples, (seconds) =>
    isGated ? Number(seconds < decaySeconds) : Math.exp(-Math.min(30, seconds / decaySeconds)),
  );
  return samples;
}

/** A drum machine's kick, snare or cymbal: a falling tone and a burst of noise. */
export function synthDrum(random: Random, key: number): Float32Array {
  const isKick = key <= 36;
  const isSnare = !isKick && key <= 40;
  const hertz = isKick ? random.between(40, 70) : random.between(150, 260);
  const fall = isKick ? logBetween(random, 1, 12) : 0.5;
  const fallSeconds = logBetween(random, 0.006, 0.035);
  const toneSeconds = isKick ? logBetween(random, 0.04, 0.35) : 0.04;
  const noiseSeconds = isKick
    ? 0.005
    : isSnare || key === 46
      ? logBetween(random, 0.03, 0.16)
      : logBetween(random, 0.008, 0.04);
  const samples = whiteNoise(random, SAMPLE_RATE * 0.8);
  const cutoff = isKick || isSnare ? logBetween(random, 500, 2500) : random.between(4000, 9000);
  filter(samples, () => cutoff, [0, isSnare ? 1.5 : 0.3, random.between(0.4, 1)]);
  shapeLevel(
    samples,
    (seconds) => Math.exp(-Math.min(30, seconds / noiseSeconds)) * (isKick ? 0.4 : isSnare ? 1 : 0.5),
  );
  const toneGain = isKick ? 1 : isSnare ? random.between(0, 0.7) : 0;
  for (let index = 0; toneGain > 0 && index < samples.length; index++) {
    const seconds = index / SAMPLE_RATE;
    const turns = hertz * (seconds + fall * fallSeconds * (1 - Math.exp(-seconds / fallSeconds)));
    samples[index] += toneGain * Math.sin(2 * Math.PI * turns) * Math.exp(-seconds / toneSeconds) * (1 - seconds / 0.8);
  }
  if (random.chance(0.4)) saturate(samples, random.between(0.1, 0.6));
  return samples;
}

/** Vowels that scoop up to pitch and gain vibrato, after consonants that come before the beat. */
export function sing(random: Random, notes: Note[], stem: Float32Array): void {
  const vibrato = random.between(0.1, 0.7);
  const vibratoHertz = random.between(4.5, 6.5);
  const throat = random.between(0.9, 1.25);
  notes.forEach((note, index) => {
    const from = Math.round(note.start * SAMPLE_RATE);
    if (from < 0.1 * SAMPLE_RATE) return;
    const length = Math.max(0.08, note.length);
    const scoop = random.chance(0.5) ? (notes[index - 1] ?? note).pitch - note.pitch : -random.between(0, 2);
    const drift = random.between(-0.3, 0.3);
    const voice = whiteNoise(random, Math.round((length + 0.03) * SAMPLE_RATE));
    const pitchAt = (seconds: number): number =>
      note.pitch +
      drift +
      scoop * Math.exp(-seconds / 0.04) +
      vibrato * Math.min(1, seconds * 3) * Math.sin(2 * Math.PI * vibratoHertz * seconds);
    addSaw(voice, (seconds) => hertzOf(pitchAt(seconds)), 0, 14);
    const [first, last] = [random.pick(VOWELS), random.pick(VOWELS)];
    first.forEach((hertz, formant) => {
      filter(
        voice,
        (seconds) => throat * (hertz + (last[formant] - hertz) * (seconds / length) ** 2),
        [1, 4, 0.7],
        0.25,
      );
    });
    const attackSeconds = logBetween(random, 0.015, 0.09);
    shapeLevel(voice, (seconds) => Math.max(0, Math.min(1, seconds / attackSeconds, (length + 0.03 - seconds) / 0.06)));
    addInto(stem.subarray(from), voice, note.velocity);
    if (!random.chance(0.5)) return;
    const consonant = whiteNoise(random, Math.round(random.between(0.02, 0.1) * SAMPLE_RATE));
    const hertz = logBetween(random, 1500, 7000);
    filter(consonant, () => hertz, [0, 1, 0.6]);
    addInto(stem.subarray(from - consonant.length), consonant, random.between(2, 12));
  });
}
