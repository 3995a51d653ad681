import { ANALYSIS_RATE, createBeatTracker } from '../../src/audio/beats/beat-tracker.js';
import { hashUnit } from '../../src/maths/random.js';

export function track(samples: Float32Array, bpmHint?: number) {
  const tracker = createBeatTracker();
  tracker.push(samples);
  return tracker.finish({ bpmHint });
}

export function silence(seconds: number) {
  return new Float32Array(Math.round(seconds * ANALYSIS_RATE));
}

export function noiseAt(seconds: number, seed = 1) {
  return 2 * hashUnit(seed, Math.round(seconds * ANALYSIS_RATE)) - 1;
}

export function sine(hertz: number, seconds: number) {
  return Math.sin(2 * Math.PI * hertz * seconds);
}

/** Adds a sound, given as a function of the time since its start. */
export function add(samples: Float32Array, start: number, length: number, soundAt: (seconds: number) => number) {
  const end = Math.min(samples.length, (start + length) * ANALYSIS_RATE);
  for (let index = Math.ceil(start * ANALYSIS_RATE); index < end; index++) {
    samples[index] += soundAt(index / ANALYSIS_RATE - start);
  }
  return samples;
}

export function grid(start: number, bpm: number, count: number) {
  return Array.from({ length: count }, (_, beat) => start + (beat * 60) / bpm);
}

const ROOTS_HERTZ = [55, 73.42, 82.41, 65.41];

function pluck(hertz: number, seconds: number) {
  return (
    (sine(hertz, seconds) + 0.5 * sine(2 * hertz, seconds) + 0.3 * sine(3 * hertz, seconds)) * Math.exp(-3 * seconds)
  );
}

/** Kick, snare and hats under a bass and chord that change with each bar. The first time is a downbeat. */
export function playBand(samples: Float32Array, times: number[], beatsPerBar = 4) {
  times.forEach((start, beat) => {
    const place = beat % beatsPerBar;
    const period = (times[beat + 1] ?? 2 * start - times[beat - 1]) - start;
    const root = ROOTS_HERTZ[Math.floor(beat / beatsPerBar) % ROOTS_HERTZ.length];
    const isKick = place === 0 || (beatsPerBar === 4 && place === 2);
    if (isKick) add(samples, start, 0.3, (t) => 0.5 * sine(50, t + 0.04 * (1 - Math.exp(-50 * t))) * Math.exp(-18 * t));
    else add(samples, start, 0.2, (t) => 0.25 * (noiseAt(t, beat) + sine(190, t)) * Math.exp(-28 * t));
    for (const offset of beat < times.length - 1 ? [0, period / 2] : [0]) {
      add(
        samples,
        start + offset,
        0.05,
        (t) => 0.04 * (noiseAt(t) - noiseAt(t + 1 / ANALYSIS_RATE)) * Math.exp(-90 * t),
      );
    }
    if (place > 0) return;
    add(
      samples,
      start,
      period * beatsPerBar,
      (t) => 0.15 * pluck(root, t) + 0.05 * (pluck(4 * root, t) + pluck(5 * root, t) + pluck(6 * root, t)),
    );
  });
  return samples;
}
