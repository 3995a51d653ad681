import { kernelModule } from '../system/package-files.js';

interface FftKernel {
  memory: WebAssembly.Memory;
  reserve(bytes: number): number;
  prepare(size: number): void;
  transform(samples: number, window: number, bins: number, power: number, roots: number): void;
}

export interface Frame {
  /** The samples under the window, as they came. */
  samples: Float32Array;
  /** The real part of each bin, then the imaginary parts. */
  bins: Float32Array;
  /** Each bin's squared magnitude, on the scale of Web Audio's AnalyserNode. */
  power: Float32Array;
  /** The root of each bin's magnitude. It evens out sizes as a logarithm would, but needs no floor tied to a level. */
  roots: Float32Array;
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
  const fft = new WebAssembly.Instance(kernelModule('fft')).exports as unknown as FftKernel;
  fft.prepare(size);
  // All is reserved before any view is made, since growing the memory would detach them.
  const [samples, window, bins, power, roots] = [size, size, size, size / 2, size / 2]
    .map((length) => [fft.reserve(4 * length), length])
    .map(([address, length]) => new Float32Array(fft.memory.buffer, address, length));
  for (let at = 0; at < size; at++) {
    const angle = (2 * Math.PI * at) / size;
    window[at] = (0.42 - 0.5 * Math.cos(angle) + 0.08 * Math.cos(2 * angle)) / size;
  }
  const frame = { samples, bins, power, roots };
  let filled = size / 2;

  function transform(): void {
    fft.transform(samples.byteOffset, window.byteOffset, bins.byteOffset, power.byteOffset, roots.byteOffset);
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
