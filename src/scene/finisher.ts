import type { Region } from './coverage.js';
import type { PixelWorkspace } from './pixel-kernel.js';

export type PixelFormat = 'yuv420p' | 'rgba';

/** What happens to a workspace's picture between GL and the encoder. */
export interface Finisher {
  smoothEdges(regions: readonly Region[]): void;
  addGlow(strength: number): void;
  /** Sets the present pixels aside for `fadeToKept`. */
  keep(): void;
  fadeToKept(share: number): void;
  /** The finished frame, top row first. The bytes last until the next call. */
  output(format: PixelFormat, keepAlpha: boolean): Uint8Array;
}

/** As a share of the shorter side. */
const GLOW_RADIUS = 0.022;

export function createFinisher({ kernel, memory, picture, allocate }: PixelWorkspace): Finisher {
  const { width, height } = picture;
  const { byteOffset: pixels, length: frameBytes } = picture.data;
  const { output, edges, cells, lines } = allocate({
    output: frameBytes,
    edges: width * height,
    cells: Math.ceil(width / 8) * Math.ceil(height / 8) * 16,
    lines: 2 * (width * 4 + 256),
  });
  const bytes = new Uint8Array(memory);
  return {
    smoothEdges(regions) {
      bytes.fill(0, edges, edges + width * height);
      for (const pass of [kernel.findEdges, kernel.smoothEdges]) {
        for (const { left, bottom, width: across, height: up } of regions) {
          pass(
            pixels,
            edges,
            width,
            left,
            bottom,
            Math.min(left + across, width - 1),
            Math.min(bottom + up, height - 1),
          );
        }
      }
    },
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
