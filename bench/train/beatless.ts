import { SAMPLE_RATE } from '../../src/audio/beats/bands.js';
import { hashUnit, type Random, smoothNoise } from '../../src/maths/random.js';
import { addInto, changeSpeed, filter, reverberate, rootMeanSquare, shapeLevel, whiteNoise } from './effects.js';
import { playPart } from './instruments.js';
import { logBetween, type Note, type Part, whole } from './music.js';
import type { SoundBank } from './sound-bank.js';

/** The same notes on the same instruments, with every chord moved to a time of its own: only the pulse is gone. */
export function scramble(random: Random, parts: Part[], seconds: number): Part[] {
  const seed = whole(random, 0, 1e9);
  const kept = random.between(0.15, 0.8);
  return parts
    .map((part, index) => ({
      ...part,
      notes: part.notes.flatMap((note) => {
        const chord = Math.round(note.start * 10);
        return hashUnit(seed - index - 1, chord) < kept
          ? { ...note, start: seconds * hashUnit(seed + index, chord) }
          : [];
      }),
    }))
    .filter((part) => part.notes.length > 0);
}

/** Speech, weather, drones, chimes or clatter: sound without a pulse, at an average level of 1. */
export function beatlessSound(random: Random, bank: SoundBank, length: number): Float32Array {
  const samples = new Float32Array(length);
  const scatter = (role: Part['role'], sound: Part['sound'], perSecond: number, seconds: number): Float32Array => {
    const layer = new Float32Array(length);
    const pitches = Array.from({ length: 6 }, () => whole(random, 38, 80));
    const notes: Note[] = [];
    for (let start = -2; start < length / SAMPLE_RATE; start += Math.log(1 / (1 - random.next())) / perSecond) {
      notes.push({
        start,
        length: seconds * random.between(0.5, 1.5),
        pitch: random.pick(pitches),
        velocity: random.between(0.3, 1),
      });
    }
    playPart(random, bank, { role, sound, notes }, layer, false);
    return layer;
  };
  const speech = (): Float32Array => {
    const source = random.pick(bank.speech);
    const from = whole(random, 0, Math.max(0, source.length - 1.2 * length));
    return changeSpeed(source.subarray(from, from + 1.2 * length), random.between(0.85, 1.15));
  };
  const weather = (): Float32Array => {
    const noise = whiteNoise(random, length);
    const [seed, hertz, gusts, pace] = [
      whole(random, 0, 1e9),
      logBetween(random, 150, 9000),
      random.pick([1, 1, 2, 4]),
      logBetween(random, 0.1, 2),
    ];
    filter(noise, (seconds) => hertz * gusts ** smoothNoise(seed, seconds * pace), [1, 0.7, random.pick([0, 0.2, 1])]);
    shapeLevel(noise, (seconds) => gusts ** smoothNoise(seed + 1, seconds * pace));
    return noise;
  };
  const drone = (): Float32Array =>
    scatter(
      'chords',
      random.pick(['synth', 19, 48, 49, 52, 79, 88, 89, 91, 92, 94, 95]),
      logBetween(random, 0.2, 1),
      6,
    );
  const chimes = (): Float32Array =>
    scatter('lead', random.pick([0, 8, 9, 11, 14, 46, 73, 98]), logBetween(random, 0.3, 4), 1.5);
  const clatter = (): Float32Array => scatter('drums', 0, logBetween(random, 0.5, 12), 1);
  const hum = (): Float32Array => {
    const step = (2 * Math.PI * logBetween(random, 50, 1500)) / SAMPLE_RATE;
    return new Float32Array(length).map((_, index) => Math.sin(step * index));
  };
  for (const level of [1, 0.4].slice(0, whole(random, 1, 2))) {
    const layer = random.pick([speech, speech, speech, weather, weather, drone, drone, hum, hum, chimes, clatter])();
    addInto(samples, layer, level / rootMeanSquare(layer));
  }
  if (random.chance(0.5)) reverberate(random, samples, logBetween(random, 0.3, 5), logBetween(random, 0.1, 1));
  return samples;
}
