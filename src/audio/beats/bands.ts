import { kernelModule } from '../../system/package-files.js';

export const SAMPLE_RATE = 24_000;
/** Frame k is centred on k / FRAMES_PER_SECOND. */
export const FRAMES_PER_SECOND = 50;
/** A row holds the timbre bands (43 ms window, 23 Hz to 11 kHz), then the semitones (171 ms window, from 55 Hz). */
export const TIMBRE_BANDS = 96;
export const SEMITONES = 60;
export const BANDS = TIMBRE_BANDS + SEMITONES;

const HOP = SAMPLE_RATE / FRAMES_PER_SECOND;
const FFT_SIZE = 1024;
const DECIMATION = 4;
const FILTER_TAPS = 32;
/** How far a frame reads to each side of its centre, in samples. */
const REACH = (FFT_SIZE * DECIMATION + FILTER_TAPS) / 2;
const BATCH_FRAMES = 64;
const BATCH_SAMPLES = (BATCH_FRAMES - 1) * HOP + 2 * REACH;
const BATCH_LOW_SAMPLES = (BATCH_SAMPLES - FILTER_TAPS) / DECIMATION;

interface BandKernel {
  memory: WebAssembly.Memory;
  reserve(bytes: number): number;
  decimate(samples: number, target: number, count: number): void;
  fourRows(full: number, low: number, hop: number, corners: number, bandCount: number, rows: number): void;
}

export interface BandStream {
  push(samples: Float32Array): void;
  /** Emits the last rows, and returns the length of the audio in seconds. */
  end(): number;
}

/** Turns samples into rows of BANDS powers, the same however they are chunked. `onRow` must not keep its array. */
export function createBandStream(onRow: (row: Float32Array) => void): BandStream {
  const kernel = new WebAssembly.Instance(kernelModule('beat-bands')).exports as unknown as BandKernel;
  const [samplesAt, lowAt, cornersAt, rowsAt] = [BATCH_SAMPLES, BATCH_LOW_SAMPLES, BANDS * 3, BANDS * 4].map((floats) =>
    kernel.reserve(floats * 4),
  );
  const { buffer } = kernel.memory;
  const batch = new Float32Array(buffer, samplesAt, BATCH_SAMPLES);
  const rows = [0, 1, 2, 3].map((lane) => new Float32Array(buffer, rowsAt + lane * BANDS * 4, BANDS));
  new Float32Array(buffer, cornersAt, BANDS * 3).set(bandCorners());
  let filled = REACH;
  let sampleCount = 0;
  let frameCount = 0;

  function emitBatch(): void {
    kernel.decimate(samplesAt, lowAt, BATCH_LOW_SAMPLES);
    for (let frame = 0; frame < BATCH_FRAMES; frame += 4) {
      const fullAt = samplesAt + (frame * HOP + REACH - FFT_SIZE / 2) * 4;
      kernel.fourRows(fullAt, lowAt + ((frame * HOP) / DECIMATION) * 4, HOP, cornersAt, BANDS, rowsAt);
      for (const row of rows) if (frameCount++ * HOP < sampleCount) onRow(row);
    }
    batch.copyWithin(0, BATCH_FRAMES * HOP);
    filled = Math.max(0, filled - BATCH_FRAMES * HOP);
  }

  return {
    push(samples) {
      for (let from = 0; from < samples.length; ) {
        const part = samples.subarray(from, from + BATCH_SAMPLES - filled);
        batch.set(part, filled);
        from += part.length;
        filled += part.length;
        sampleCount += part.length;
        if (filled === BATCH_SAMPLES) emitBatch();
      }
    },
    end() {
      while (frameCount * HOP < sampleCount) {
        batch.fill(0, filled);
        emitBatch();
      }
      return sampleCount / SAMPLE_RATE;
    },
  };
}

/** The start, peak and end of each band, in the kernel's bins. */
function bandCorners(): number[] {
  // One bin apart in the bass, and evenly spaced in pitch towards the top.
  const timbreBin = (band: number): number => 33 * Math.expm1((band + 1) / 35.6);
  const semitoneBin = (note: number): number =>
    FFT_SIZE / 2 + (55 * 2 ** (note / 12) * FFT_SIZE * DECIMATION) / SAMPLE_RATE;
  const triangles = (count: number, binOf: (index: number) => number): number[] =>
    Array.from({ length: count }, (_, index) => {
      const peak = binOf(index);
      return [Math.max(0, Math.min(binOf(index - 1), peak - 1)), peak, Math.max(binOf(index + 1), peak + 1)];
    }).flat();
  return [...triangles(TIMBRE_BANDS, timbreBin), ...triangles(SEMITONES, semitoneBin)];
}
