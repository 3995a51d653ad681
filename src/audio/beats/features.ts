import { quantiles } from '../series.js';
import { BANDS, FRAMES_PER_SECOND, SEMITONES, TIMBRE_BANDS } from './bands.js';
import { describeHarmony, HARMONY_FEATURES } from './harmony.js';

const TIMBRE_GROUPS = 24;
const PITCH_GROUPS = 10;
/** A row holds levels by register, rises by register, new notes by half-octave, then harmony. Each is about 0 to 1. */
export const FEATURES = 2 * TIMBRE_GROUPS + PITCH_GROUPS + HARMONY_FEATURES;

const LEVEL_DECAY_PER_FRAME = 10 ** (-1.5 / 10 / FRAMES_PER_SECOND);
/** Bands this far under the nearby loud level (-55 and -40 dB) read as almost nothing. */
const TIMBRE_FLOOR = 3e-6;
const PITCH_FLOOR = 1e-4;
const FAINTEST_POWER = 1e-12;
/** A pop or a damaged sample raises the nearby level by 15 dB at most. */
const LOUDEST_OVER_LOUD = 30;

export function attackAt(bands: Float32Array, frame: number): number {
  let attack = 0;
  for (let at = frame * BANDS; at < frame * BANDS + TIMBRE_BANDS; at++) {
    attack += Math.max(0, Math.sqrt(bands[at]) - (frame > 0 ? Math.sqrt(bands[at - BANDS]) : 0));
  }
  return attack;
}

function rowPower(bands: Float32Array, frame: number): number {
  let power = 0;
  for (let band = 0; band < TIMBRE_BANDS; band++) power += bands[frame * BANDS + band];
  return power;
}

/** What a measure of sound reaches in the loud frames, among those that have any. */
export function loudValue(values: Float32Array): number {
  return quantiles(
    values.filter((value) => value > FAINTEST_POWER),
    0.98,
  )[0];
}

/** Rows of FEATURES values from rows of BANDS powers. They depend neither on the level nor on the key. */
export function describeFrames(bands: Float32Array): Float32Array {
  const frameCount = bands.length / BANDS;
  const loudLevels = nearbyLoudLevels(bands, frameCount);
  const features = new Float32Array(frameCount * FEATURES);
  const pitches = new Float32Array(frameCount * SEMITONES);
  const timbre = new Float32Array(TIMBRE_BANDS);
  for (let frame = 0; frame < frameCount; frame++) {
    describeTimbre(bands, frame, 1 / (loudLevels[frame] * TIMBRE_FLOOR), timbre, features);
    const gain = 1 / (loudLevels[frame] * PITCH_FLOOR);
    for (let note = 0; note < SEMITONES; note++) {
      pitches[frame * SEMITONES + note] = Math.log(1 + gain * bands[frame * BANDS + TIMBRE_BANDS + note]);
    }
  }
  for (let frame = 1; frame < frameCount - 1; frame++) describeNewNotes(pitches, frame, features);
  describeHarmony(pitches, features.subarray(FEATURES - HARMONY_FEATURES), FEATURES);
  return features;
}

function nearbyLoudLevels(bands: Float32Array, frameCount: number): Float32Array {
  const levels = new Float32Array(frameCount).map((_, frame) => rowPower(bands, frame));
  const ceiling = LOUDEST_OVER_LOUD * loudValue(levels);
  let level = FAINTEST_POWER;
  for (let frame = 0; frame < frameCount; frame++) {
    level = Math.max(level * LEVEL_DECAY_PER_FRAME, Math.min(levels[frame], ceiling), FAINTEST_POWER);
    levels[frame] = level;
  }
  for (let frame = frameCount - 2; frame >= 0; frame--) {
    levels[frame] = Math.max(levels[frame], levels[frame + 1] * LEVEL_DECAY_PER_FRAME);
  }
  return levels;
}

/** `previous` holds the last frame's log powers, and is left holding this one's. */
function describeTimbre(
  bands: Float32Array,
  frame: number,
  gain: number,
  previous: Float32Array,
  features: Float32Array,
): void {
  const width = TIMBRE_BANDS / TIMBRE_GROUPS;
  for (let group = 0; group < TIMBRE_GROUPS; group++) {
    let level = 0;
    let rise = 0;
    for (let band = group * width; band < (group + 1) * width; band++) {
      const value = Math.log(1 + gain * bands[frame * BANDS + band]);
      level += value;
      rise += Math.max(0, value - previous[band]);
      previous[band] = value;
    }
    features[frame * FEATURES + group] = level / width / 12;
    features[frame * FEATURES + TIMBRE_GROUPS + group] = rise / width / 6;
  }
}

/** Each semitone is held against its neighbours too, so that vibrato does not count as a new note. */
function describeNewNotes(pitches: Float32Array, frame: number, features: Float32Array): void {
  const width = SEMITONES / PITCH_GROUPS;
  const before = Math.max(0, frame - 2) * SEMITONES;
  for (let note = 0; note < SEMITONES; note++) {
    const neighbour = Math.max(
      pitches[before + Math.max(0, note - 1)],
      pitches[before + Math.min(SEMITONES - 1, note + 1)],
    );
    const rise = pitches[(frame + 1) * SEMITONES + note] - Math.max(pitches[before + note], neighbour - 1);
    features[frame * FEATURES + 2 * TIMBRE_GROUPS + Math.floor(note / width)] += Math.max(0, rise) / width / 5;
  }
}
