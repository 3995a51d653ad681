import type { Triple } from '../maths/pinhole.js';
import type { Box } from '../show/models/text-art.js';
import type { Region } from './coverage.js';
import type { PixelWorkspace } from './pixel-kernel.js';

export type PixelFormat = 'yuv420p' | 'rgba';

/** A veil of one colour. It is whole up to `solidPixels` from its core, and gone at `reachPixels`. */
export interface Wash {
  core: Box;
  solidPixels: number;
  reachPixels: number;
  color: Triple;
  opacity: number;
}

/** What happens to a workspace's picture between GL and the encoder. */
export interface Finisher {
  smoothEdges(regions: readonly Region[]): void;
  wash(wash: Wash, isTransparent: boolean): void;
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
    wash({ core, solidPixels, reachPixels, color, opacity }, isTransparent) {
      const [halfWidth, halfHeight] = [core.width / 2, core.height / 2];
      const [x, y] = [core.x + halfWidth, height - core.y - halfHeight];
      const packed = [...color, Number(isTransparent)].reduce(
        (bits, level, at) => bits | (Math.round(255 * level) << (8 * at)),
        0,
      );
      kernel.wash(pixels, lines, width, height, x, y, halfWidth, halfHeight, solidPixels, reachPixels, packed, opacity);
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
