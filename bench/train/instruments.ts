import { SAMPLE_RATE } from '../../src/audio/beats/bands.js';
import type { Random } from '../../src/maths/random.js';
import { clamp } from '../../src/maths/scalar.js';
import { changeSpeed, rootMeanSquare } from './effects.js';
import { bell, decibels, logBetween, type Note, type Part, whole } from './music.js';
import { FONT_COUNT, KITS, ROOT_KEYS, type SoundBank } from './sound-bank.js';
import { designSynth, sing, synthClick, synthDrum } from './synths.js';

const RELEASE_TIMES = 4;
/** Brings a synthesised drum, which peaks near 1, up to the bank's 16-bit samples. */
const SYNTH_DRUM_VELOCITY = 77;

/** Plays a part whose notes are timed in seconds. */
export function playPart(random: Random, bank: SoundBank, part: Part, stem: Float32Array, isElectronic: boolean): void {
  if (part.sound === 'click') playClicks(random, part.notes, stem);
  else if (part.role === 'drums') playDrums(random, bank, part.notes, stem, isElectronic);
  else if (part.sound === 'singer') sing(random, part.notes, stem);
  else if (part.sound === 'rapper') rap(random, bank, part.notes, stem);
  else playPitched(random, bank, part, stem);
}

function pickFont(random: Random): number {
  // The last font is an FM chip, which should be rare.
  return whole(random, 0, FONT_COUNT - (random.chance(0.3) ? 1 : 2));
}

function playPitched(random: Random, bank: SoundBank, { sound, role, notes }: Part, stem: Float32Array): void {
  const font = pickFont(random);
  const synth = designSynth(random, role === 'bass');
  const samples: Float32Array[] = [];
  const releaseSeconds = logBetween(random, 0.015, role === 'bass' ? 0.06 : 0.25);
  const longest = new Map<number, number>();
  for (const { pitch, length } of notes) longest.set(pitch, Math.min(10, Math.max(length, longest.get(pitch) ?? 0)));
  for (const [pitch, seconds] of longest) {
    const root = clamp(Math.round((pitch - ROOT_KEYS[0]) / 7), 0, ROOT_KEYS.length - 1);
    samples[root] ??= typeof sound === 'number' ? bank.note(font, sound, root) : synth(ROOT_KEYS[root]);
    const speed = 2 ** ((pitch - ROOT_KEYS[root]) / 12);
    const length = Math.ceil((seconds + RELEASE_TIMES * releaseSeconds) * SAMPLE_RATE);
    const tuned = sustain(changeSpeed(samples[root].subarray(0, length * speed), speed), length);
    for (const note of notes) if (note.pitch === pitch) playSample(stem, tuned, note, releaseSeconds);
  }
}

function playDrums(random: Random, bank: SoundBank, notes: Note[], stem: Float32Array, isElectronic: boolean): void {
  const font = pickFont(random);
  const kit = whole(random, 0, KITS.length - 1);
  for (const key of new Set(notes.map((note) => note.pitch))) {
    const isSynth = isElectronic && [35, 36, 38, 39, 40, 42, 44, 46].includes(key) && random.chance(0.55);
    const sample = changeSpeed(
      isSynth ? synthDrum(random, key) : bank.drum(font, kit, key),
      2 ** (bell(random) * 0.17),
    );
    const level = decibels(bell(random) * 2) * (isSynth ? SYNTH_DRUM_VELOCITY : 1);
    const faint = 0.03 * rootMeanSquare(sample);
    const seconds = Math.min(1.2, sample.findLastIndex((value) => value > faint) / SAMPLE_RATE);
    const length = random.chance(0.25) ? Math.min(seconds, random.between(0.03, 0.2)) : seconds;
    for (const note of notes) {
      if (note.pitch === key) playSample(stem, sample, { ...note, length, velocity: note.velocity * level }, 0.04);
    }
  }
}

function playClicks(random: Random, notes: Note[], stem: Float32Array): void {
  const click = synthClick(random);
  for (const note of notes) playSample(stem, click, note, 0.1);
}

/** Cuts speech into syllables, and says one on each note. */
function rap(random: Random, bank: SoundBank, notes: Note[], stem: Float32Array): void {
  const speech = random.pick(bank.speech);
  const window = SAMPLE_RATE / 50;
  const levelAt = (from: number): number => rootMeanSquare(speech.subarray(from, from + window));
  const loud = rootMeanSquare(speech);
  const starts: number[] = [];
  for (let from = 3 * window; from < speech.length - SAMPLE_RATE; from += window) {
    if (levelAt(from) > 0.7 * loud && levelAt(from - window) <= 0.7 * loud) starts.push(from - 2 * window);
  }
  const speed = random.between(0.85, 1.15);
  for (const note of notes) {
    const said = { ...note, start: note.start - 0.04, length: Math.min(note.length, 0.35) };
    const from = random.pick(starts);
    playSample(stem, changeSpeed(speech.subarray(from, from + SAMPLE_RATE / 2), speed), said, 0.015);
  }
}

/** Plays a sample back and forth over its last fifth until it lasts `length`. */
function sustain(sample: Float32Array, length: number): Float32Array {
  const longer = new Float32Array(Math.max(sample.length, length));
  longer.set(sample);
  const end = sample.slice(Math.floor(0.8 * sample.length));
  for (let from = sample.length; from < length && end.length > 0; from += end.length) {
    longer.set(end.reverse().subarray(0, length - from), from);
  }
  return longer;
}

function playSample(stem: Float32Array, sample: Float32Array, note: Note, releaseSeconds: number): void {
  const from = Math.round(note.start * SAMPLE_RATE) | 0;
  const last = Math.min(sample.length, stem.length - from) | 0;
  const held = Math.min(last, note.length * SAMPLE_RATE) | 0;
  const end = Math.min(last, held + RELEASE_TIMES * releaseSeconds * SAMPLE_RATE) | 0;
  const release = Math.exp(-1 / (releaseSeconds * SAMPLE_RATE));
  let gain = note.velocity ** 2;
  let index = Math.max(0, -from) | 0;
  for (; index < held; index++) stem[from + index] += gain * sample[index];
  for (; index < end; index++) {
    gain *= release;
    stem[from + index] += gain * sample[index];
  }
}
