import { SAMPLE_RATE } from '../../src/audio/beats/bands.js';
import type { Random } from '../../src/maths/random.js';

// Every effect works in place.

export function rootMeanSquare(samples: Float32Array): number {
  let squares = 1e-20;
  for (let index = 0; index < samples.length; index += 7) squares += samples[index] * samples[index];
  return Math.sqrt((7 * squares) / samples.length);
}

export function addInto(target: Float32Array, source: Float32Array, gain: number): void {
  const length = Math.min(target.length, source.length);
  for (let index = 0; index < length; index++) target[index] += gain * source[index];
}

export function whiteNoise(random: Random, length: number): Float32Array {
  const samples = new Float32Array(length);
  let state = Math.floor(random.next() * 2 ** 31) | 1;
  for (let index = 0; index < length; index++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    samples[index] = state / 2 ** 31;
  }
  return samples;
}

/** Remixes what lies below, around and above a frequency that may move: `[1, 0, 0]` is a low-pass, `[1, 1, 1]` nothing. */
export function filter(
  samples: Float32Array,
  hertzAt: (seconds: number) => number,
  gains: number[],
  damping = 1.4,
): void {
  const [lowGain, bandGain, highGain] = gains;
  let first = 0;
  let second = 0;
  for (let from = 0; from < samples.length; from += 64) {
    const slope = Math.tan(Math.PI * Math.min(0.47, hertzAt(from / SAMPLE_RATE) / SAMPLE_RATE));
    const scale = 1 / (1 + slope * (slope + damping));
    for (let index = from; index < Math.min(from + 64, samples.length); index++) {
      // The small offset keeps a decaying state from becoming subnormal, which is very slow.
      const high = (samples[index] + 1e-15 - (damping + slope) * first - second) * scale;
      const band = slope * high + first;
      const low = slope * band + second;
      first = band + slope * high;
      second = low + slope * band;
      samples[index] = lowGain * low + bandGain * damping * band + highGain * high;
    }
  }
}

export function shapeLevel(samples: Float32Array, gainAt: (seconds: number) => number): void {
  let gain = gainAt(0);
  for (let from = 0; from < samples.length; from += 96) {
    const step = (gainAt((from + 96) / SAMPLE_RATE) - gain) / 96;
    for (let index = from; index < Math.min(from + 96, samples.length); index++) {
      gain += step;
      samples[index] *= gain;
    }
  }
}

/** `drive` is the level, against the clipping point, that the signal's average is raised to. */
export function saturate(samples: Float32Array, drive: number): void {
  const gain = drive / rootMeanSquare(samples);
  for (let index = 0; index < samples.length; index++) {
    const sample = samples[index] * gain;
    samples[index] = sample / (1 + Math.abs(sample));
  }
}

export function echo(samples: Float32Array, seconds: number, feedback: number): void {
  const delay = Math.round(seconds * SAMPLE_RATE) | 0;
  for (let index = delay; index < samples.length; index++) samples[index] += feedback * samples[index - delay] + 1e-15;
}

function diffuse(samples: Float32Array, delay: number): void {
  const input = samples.slice();
  for (let index = delay; index < samples.length; index++) {
    samples[index] = input[index - delay] + 0.7 * (samples[index - delay] - input[index]);
  }
}

/** Adds a room's tail at `wet` times the level of the dry sound. */
export function reverberate(random: Random, samples: Float32Array, decaySeconds: number, wet: number): void {
  const tail = new Float32Array(samples.length);
  const comb = new Float32Array(samples.length);
  for (let count = 0; count < 4; count++) {
    const seconds = random.between(0.025, 0.07);
    comb.set(samples);
    echo(comb, seconds, 10 ** ((-3 * seconds) / decaySeconds));
    addInto(tail.subarray(Math.round(seconds * SAMPLE_RATE * 0.6)), comb, count % 2 === 0 ? 1 : -1);
  }
  for (const delay of [113, 271]) diffuse(tail, delay);
  const hertz = random.between(2500, 9000);
  filter(tail, () => hertz, [1, 0.5, 0.1]);
  addInto(samples, tail, (wet * rootMeanSquare(samples)) / rootMeanSquare(tail));
}

export function compress(samples: Float32Array, strength: number, releaseSeconds: number): void {
  const threshold = rootMeanSquare(samples) * 0.6;
  const release = Math.exp(-96 / SAMPLE_RATE / releaseSeconds);
  let level = threshold;
  shapeLevel(samples, (seconds) => {
    const at = Math.min(samples.length - 96, Math.round(seconds * SAMPLE_RATE));
    level = Math.max(threshold, level * release, rootMeanSquare(samples.subarray(at, at + 96)));
    return (threshold / level) ** strength;
  });
}

/** Plays faster or slower, like a tape. */
export function changeSpeed(samples: Float32Array, speed: number): Float32Array {
  const played = new Float32Array(Math.max(0, Math.floor((samples.length - 1) / speed)));
  for (let index = 0; index < played.length; index++) {
    const before = (index * speed) | 0;
    played[index] = samples[before] + (samples[before + 1] - samples[before]) * (index * speed - before);
  }
  return played;
}
