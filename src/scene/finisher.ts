import type { Size } from '../maths/pinhole.js';
import { instantiatePixelKernel } from './pixel-kernel.js';

export type PixelFormat = 'yuv420p' | 'rgba';

/** What happens to a frame between GL and the encoder. */
export interface Finisher {
  /** GL's pixels are read into this. */
  pixels: Uint8Array;
  smoothEdges(): void;
  addGlow(strength: number): void;
  /** Sets the present pixels aside for `fadeToKept`. */
  keep(): void;
  fadeToKept(share: number): void;
  /** The finished frame, top row first. The bytes last until the next call. */
  output(format: PixelFormat, keepAlpha: boolean): Uint8Array;
}

/** As a share of the shorter side. */
const GLOW_RADIUS = 0.022;

export function createFinisher(module: WebAssembly.Module, { width, height }: Size): Finisher {
  const frameBytes = width * height * 4;
  const { kernel, memory, at } = instantiatePixelKernel(
    module,
    { width, height },
    {
      pixels: frameBytes,
      output: frameBytes,
      edges: width * height,
      cells: Math.ceil(width / 8) * Math.ceil(height / 8) * 16,
      lines: 2 * (width * 4 + 256),
    },
  );
  const { pixels, output, edges, cells, lines } = at;
  const bytes = new Uint8Array(memory);
  return {
    pixels: bytes.subarray(pixels, pixels + frameBytes),
    smoothEdges: () => kernel.smoothEdges(pixels, edges, width, height),
    addGlow: (strength) =>
      kernel.addGlow(pixels, cells, lines, width, height, strength, GLOW_RADIUS * Math.min(width, height)),
    keep: () => bytes.copyWithin(output, pixels, pixels + frameBytes),
    fadeToKept: (share) => kernel.crossfade(pixels, output, frameBytes, Math.round(share * 256)),
    output(format, keepAlpha) {
      if (format === 'rgba') kernel.toStraightRgba(pixels, output, width, height, keepAlpha);
      else kernel.toYuv420(pixels, output, width, height);
      return bytes.subarray(output, output + (format === 'rgba' ? frameBytes : (frameBytes * 3) / 8));
    },
  };
}
