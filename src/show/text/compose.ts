import { clamp } from '../../maths/scalar.js';
import type { Bitmap } from '../models/bitmap.js';
import type { Placement, Stamp, Strip } from '../models/text-art.js';
import { unpackRuns } from './runs.js';

function layPlate({ width, height, data }: Bitmap, radius: number, opacity: number): void {
  for (let y = 0; y < height; y++) {
    const down = Math.max(0, radius - Math.min(y, height - 1 - y) - 0.5);
    for (let x = 0; x < width; x++) {
      const across = Math.max(0, radius - Math.min(x, width - 1 - x) - 0.5);
      const inside = across && down ? clamp(radius + 0.5 - Math.hypot(across, down)) : 1;
      data[(y * width + x) * 4 + 3] = 255 * opacity * inside;
    }
  }
}

function press({ width, height, data }: Bitmap, stamp: Stamp, { x, y, opacity = 1 }: Placement): void {
  const white = 'runs' in stamp;
  const source = white ? unpackRuns(stamp.runs, stamp.width * stamp.height) : stamp.data;
  const [lastRow, lastColumn] = [Math.min(stamp.height, height - y), Math.min(stamp.width, width - x)];
  for (let row = Math.max(0, -y); row < lastRow; row++) {
    for (let column = Math.max(0, -x); column < lastColumn; column++) {
      const from = row * stamp.width + column;
      const share = (opacity * source[white ? from : from * 4 + 3]) / 255;
      if (share === 0) continue;
      const to = ((y + row) * width + x + column) * 4;
      for (let channel = 0; channel < 4; channel++) {
        const value = white || channel === 3 ? 255 : source[from * 4 + channel];
        data[to + channel] += (value - data[to + channel]) * share + 0.5;
      }
    }
  }
}

/** A strip's pixels, premultiplied. Type is white and the plate black, so multiplying by an ink colours only the type. */
export function composeStrip(strip: Strip, stamps: readonly Stamp[], plateOpacity: number): Bitmap {
  const { width, height, plateRadius, placements } = strip;
  const bitmap = { width, height, data: new Uint8Array(width * height * 4) };
  if (plateRadius !== undefined) layPlate(bitmap, plateRadius, plateOpacity);
  for (const placement of placements) press(bitmap, stamps[placement.stamp], placement);
  return bitmap;
}
