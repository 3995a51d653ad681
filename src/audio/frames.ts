import FFT from 'fft.js';

export interface Frame {
  /** The samples under the window, as they came. */
  samples: Float32Array;
  /** Real and imaginary parts of each bin, interleaved. */
  bins: Float64Array;
  /** Each bin's squared magnitude, on the scale of Web Audio's AnalyserNode. */
  power: Float64Array;
}

export interface SampleSink {
  push(samples: Float32Array): void;
  /** Runs on through silence until a frame has been centred on or after the last sample. */
  end(): void;
}

/** The share of a signal's mean square that the bins below the Nyquist frequency add up to. */
export const WINDOW_POWER = 0.1523;

/** Transforms streamed samples under a Blackman window. Frame k is centred on sample k * hopSamples. */
export function createFramer(size: number, hopSamples: number, onFrame: (frame: Frame) => void): SampleSink {
  const fft = new FFT(size);
  const window = Float64Array.from({ length: size }, (_, at) => {
    const angle = (2 * Math.PI * at) / size;
    return (0.42 - 0.5 * Math.cos(angle) + 0.08 * Math.cos(2 * angle)) / size;
  });
  const windowed = new Float64Array(size);
  const samples = new Float32Array(size);
  const bins = new Float64Array(2 * size);
  const power = new Float64Array(size / 2);
  const frame = { samples, bins, power };
  let filled = size / 2;

  function transform(): void {
    for (let at = 0; at < size; at++) windowed[at] = samples[at] * window[at];
    fft.realTransform(bins, windowed);
    for (let bin = 0; bin < power.length; bin++) {
      power[bin] = bins[2 * bin] * bins[2 * bin] + bins[2 * bin + 1] * bins[2 * bin + 1];
    }
    onFrame(frame);
    samples.copyWithin(0, hopSamples);
    filled -= hopSamples;
  }

  function push(chunk: Float32Array): void {
    for (let used = 0; used < chunk.length; ) {
      const part = chunk.subarray(used, used + size - filled);
      samples.set(part, filled);
      used += part.length;
      filled += part.length;
      if (filled === size) transform();
    }
  }

  return { push, end: () => push(new Float32Array(size / 2 + hopSamples - 1)) };
}
