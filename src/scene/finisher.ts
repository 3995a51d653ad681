import type { Size } from '../maths/pinhole.js';

export type PixelFormat = 'yuv420p' | 'rgba';

interface FinishKernel {
  memory: WebAssembly.Memory;
  smoothEdges(pixels: number, edges: number, width: number, height: number): void;
  addGlow(
    pixels: number,
    cells: number,
    lines: number,
    width: number,
    height: number,
    strength: number,
    radius: number,
  ): void;
  toYuv420(pixels: number, output: number, width: number, height: number): void;
  toStraightRgba(pixels: number, output: number, width: number, height: number, keepAlpha: boolean): void;
  crossfade(target: number, source: number, byteCount: number, weight: number): void;
}

/** The passes over a whole frame that a CPU does far faster with SIMD than through GL. */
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

const PAGE_BYTES = 65_536;
/** As a share of the shorter side. */
const GLOW_RADIUS = 0.022;

export function createFinisher(module: WebAssembly.Module, { width, height }: Size): Finisher {
  const kernel = new WebAssembly.Instance(module).exports as unknown as FinishKernel;
  const frameBytes = width * height * 4;
  const marginBytes = width * 4 + 256;
  let end = PAGE_BYTES;
  const reserve = (byteCount: number): number => {
    const start = Math.ceil((end + marginBytes) / 64) * 64;
    end = start + byteCount;
    return start;
  };
  const [pixels, output, edges] = [frameBytes, frameBytes, width * height].map(reserve);
  const cells = reserve(Math.ceil(width / 8) * Math.ceil(height / 8) * 16);
  const lines = reserve(2 * marginBytes);
  kernel.memory.grow(Math.ceil(end / PAGE_BYTES));
  const bytes = new Uint8Array(kernel.memory.buffer);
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
