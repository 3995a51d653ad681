import { SEMITONES } from './bands.js';

const CHANGE_SPANS_FRAMES = [8, 18, 36, 72];
const CHORD_SPAN_FRAMES = 30;
const KEY_SPAN_FRAMES = 300;
const BASS_SEMITONES = 24;
const BASS = 0;
const TREBLE = 12;
const CLASSES = 24;

/** How much bass and chord change over each span, the chord's intervals above the bass, and the bass against the key. */
export const HARMONY_FEATURES = 2 * CHANGE_SPANS_FRAMES.length + 12 + 2;

/** Writes HARMONY_FEATURES values for each row of log semitone powers, `stride` apart. None depends on the key. */
export function describeHarmony(pitches: Float32Array, features: Float32Array, stride: number): void {
  const frameCount = pitches.length / SEMITONES;
  const totals = runningPitchClasses(pitches, frameCount);
  const first = new Float64Array(12);
  const second = new Float64Array(12);

  /** The pitch classes of a stretch, as a vector whose length nears 1 where notes are plainly heard. */
  function profile(target: Float64Array, register: number, from: number, to: number): void {
    const start = Math.max(0, from) * CLASSES + register;
    const end = Math.min(frameCount, to) * CLASSES + register;
    let squares = (0.3 * (to - from)) ** 2;
    for (let pitch = 0; pitch < 12; pitch++) {
      target[pitch] = totals[end + pitch] - totals[start + pitch];
      squares += target[pitch] * target[pitch];
    }
    const scale = 1 / Math.sqrt(squares);
    for (let pitch = 0; pitch < 12; pitch++) target[pitch] *= scale;
  }

  for (let frame = 0; frame < frameCount; frame++) {
    let at = frame * stride;
    for (const span of CHANGE_SPANS_FRAMES) {
      for (let register = BASS; register <= TREBLE; register += TREBLE) {
        profile(first, register, frame - span, frame);
        profile(second, register, frame, frame + span);
        features[at++] = distance(first, second) / Math.SQRT2;
      }
    }
    profile(first, BASS, frame, frame + CHANGE_SPANS_FRAMES[0]);
    profile(second, TREBLE, frame, frame + CHORD_SPAN_FRAMES);
    for (let interval = 0; interval < 12; interval++) features[at++] = agreement(first, second, interval);
    profile(second, BASS, frame - KEY_SPAN_FRAMES, frame + KEY_SPAN_FRAMES);
    features[at++] = agreement(first, second, 0);
    features[at] = agreement(first, second, 5);
  }
}

/** Row k sums the frames before k. Only what stands out from the semitones around it counts, so drums do not. */
function runningPitchClasses(pitches: Float32Array, frameCount: number): Float64Array {
  const totals = new Float64Array((frameCount + 1) * CLASSES);
  for (let frame = 0; frame < frameCount; frame++) {
    const row = frame * SEMITONES;
    const target = (frame + 1) * CLASSES;
    totals.copyWithin(target, target - CLASSES, target);
    for (let note = 0; note < SEMITONES; note++) {
      const below = pitches[row + (note < 2 ? note + 2 : note - 2)];
      const above = pitches[row + (note >= SEMITONES - 2 ? note - 2 : note + 2)];
      const prominence = Math.max(0, pitches[row + note] - (below + above) / 2);
      if (note < BASS_SEMITONES) totals[target + BASS + (note % 12)] += prominence * (1.5 - note / BASS_SEMITONES);
      if (note >= BASS_SEMITONES - 6) totals[target + TREBLE + (note % 12)] += prominence;
    }
  }
  return totals;
}

function distance(a: Float64Array, b: Float64Array): number {
  let squares = 0;
  for (let pitch = 0; pitch < 12; pitch++) squares += (a[pitch] - b[pitch]) * (a[pitch] - b[pitch]);
  return Math.sqrt(squares);
}

function agreement(low: Float64Array, high: Float64Array, interval: number): number {
  let sum = 0;
  for (let pitch = 0; pitch < 12; pitch++) sum += low[pitch] * high[(pitch + interval) % 12];
  return sum;
}
