import { kernelModule } from '../../system/package-files.js';
import { FEATURES } from './features.js';

/** A row of output holds the logit of a beat, the logit of a pulse, a logit for each place in a bar, and padding. */
export const NETWORK_OUTPUTS = 16;

/** A convolution along time, as bench/train/fit.py writes it. */
export interface Layer {
  outputs: number;
  /** The frames between its three taps, or 0 when it has one tap. */
  dilation: number;
  rectifies: boolean;
  adds: boolean;
  scale: number;
  /** 16-bit multiples of `scale`, in Base64. */
  weights: string;
}

interface NetworkKernel {
  memory: WebAssembly.Memory;
  reserve(bytes: number): number;
  convolve(
    source: number,
    target: number,
    weights: number,
    frameCount: number,
    inputs: number,
    outputs: number,
    dilation: number,
    rectifies: boolean,
    adds: boolean,
  ): void;
}

/** Runs a network over rows of FEATURES. Each result lasts only until the next call. */
export function createNetwork(layers: Layer[], mostFrames: number): (features: Float32Array) => Float32Array {
  const widest = Math.max(FEATURES, ...layers.map((layer) => layer.outputs));
  const paddingFrames = Math.max(...layers.map((layer) => layer.dilation)) + 1;
  const kernel = new WebAssembly.Instance(kernelModule('beat-network')).exports as unknown as NetworkKernel;
  const floatsAt = (address: number, count: number): Float32Array =>
    new Float32Array(kernel.memory.buffer, address, count);
  const weightsAt = layers.map(({ weights, scale }) => {
    const integers = new Int16Array(new Uint8Array(Buffer.from(weights, 'base64')).buffer);
    const address = kernel.reserve(integers.length * 4);
    const floats = floatsAt(address, integers.length);
    for (let index = 0; index < integers.length; index++) floats[index] = integers[index] * scale;
    return address;
  });
  const reserveRows = (): number =>
    kernel.reserve((mostFrames + 2 * paddingFrames) * widest * 4) + paddingFrames * widest * 4;
  const buffers = [reserveRows(), reserveRows()];

  return (features) => {
    const frameCount = features.length / FEATURES;
    let [source, target] = buffers;
    let inputs = FEATURES;
    floatsAt(source, features.length).set(features);
    // Layers write to the two buffers in turn, so one that adds finds there what the layer before it read.
    layers.forEach(({ outputs, dilation, rectifies, adds }, index) => {
      floatsAt(source + frameCount * inputs * 4, paddingFrames * inputs).fill(0);
      kernel.convolve(source, target, weightsAt[index], frameCount, inputs, outputs, dilation, rectifies, adds);
      [source, target, inputs] = [target, source, outputs];
    });
    return floatsAt(source, frameCount * NETWORK_OUTPUTS);
  };
}
