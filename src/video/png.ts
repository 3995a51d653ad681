import { PNG } from 'pngjs';
import type { Bitmap } from '../show/models/bitmap.js';

/** `stored` skips compression, for a picture that is only on its way to ffmpeg. */
export function encodePng({ width, height, data }: Bitmap, effort: 'compressed' | 'stored' = 'compressed'): Buffer {
  const image = { width, height, data: Buffer.from(data.buffer, data.byteOffset, data.byteLength) } as PNG;
  return PNG.sync.write(
    image,
    effort === 'stored' ? { deflateLevel: 0, filterType: 0 } : { deflateLevel: 3, deflateStrategy: 0, filterType: 2 },
  );
}
