// GL's rows run from the bottom up; every output here runs from the top down.

/** Two BT.709 limited-range coefficients, in 15 fractional bits, for the two bytes that share a 32-bit lane. */
function weights(first: f64, second: f64): v128 {
  return i32x4.splat((i32(nearest(first * 32768)) & 0xffff) | (i32(nearest(second * 32768)) << 16));
}

const LUMA = 219.0 / 255;
const CHROMA = 112.0 / 255;

function channel(pixels: v128, lowBytes: v128, redBlue: v128, green: v128, offset: v128): v128 {
  const sum = i32x4.add(
    i32x4.dot_i16x8_s(v128.and(pixels, lowBytes), redBlue),
    i32x4.dot_i16x8_s(i16x8.shr_u(pixels, 8), green),
  );
  return i32x4.shr_s(i32x4.add(sum, offset), 15);
}

function lumaRow(
  row: usize,
  output: usize,
  width: i32,
  redBlue: v128,
  green: v128,
  offset: v128,
  lowBytes: v128,
): void {
  for (let next = 0; next < width; next += 16) {
    // The last block steps back to overlap the one before, so any width from 16 up is covered.
    const x = min(next, width - 16);
    const at = row + (x << 2);
    const left = i16x8.narrow_i32x4_s(
      channel(v128.load(at), lowBytes, redBlue, green, offset),
      channel(v128.load(at, 16), lowBytes, redBlue, green, offset),
    );
    const right = i16x8.narrow_i32x4_s(
      channel(v128.load(at, 32), lowBytes, redBlue, green, offset),
      channel(v128.load(at, 48), lowBytes, redBlue, green, offset),
    );
    v128.store(output + x, i8x16.narrow_i16x8_u(left, right));
  }
}

/** The means of four squares of 2 by 2 pixels. */
function squares(upper: usize, lower: usize): v128 {
  const left = i8x16.avgr_u(v128.load(upper), v128.load(lower));
  const right = i8x16.avgr_u(v128.load(upper, 16), v128.load(lower, 16));
  return i8x16.avgr_u(i32x4.shuffle(left, right, 0, 2, 4, 6), i32x4.shuffle(left, right, 1, 3, 5, 7));
}

/** Planar BT.709 4:2:0 in limited range. Both sides must be even. */
export function toYuv420(pixels: usize, output: usize, width: i32, height: i32): void {
  const lowBytes = i16x8.splat(255);
  const yRedBlue = weights(0.2126 * LUMA, 0.0722 * LUMA);
  const yGreen = weights(0.7152 * LUMA, 0);
  const uRedBlue = weights((-0.2126 / 0.9278) * CHROMA, CHROMA);
  const uGreen = weights((-0.7152 / 0.9278) * CHROMA, 0);
  const vRedBlue = weights(CHROMA, (-0.0722 / 0.7874) * CHROMA);
  const vGreen = weights((-0.7152 / 0.7874) * CHROMA, 0);
  const yOffset = i32x4.splat(33 << 14);
  const offset = i32x4.splat(257 << 14);
  for (let y = 0; y < height; y += 2) {
    const upper = pixels + (((height - 1 - y) * width) << 2);
    const lower = upper - (width << 2);
    lumaRow(upper, output + y * width, width, yRedBlue, yGreen, yOffset, lowBytes);
    lumaRow(lower, output + (y + 1) * width, width, yRedBlue, yGreen, yOffset, lowBytes);
    const uRow = output + width * height + ((y * width) >> 2);
    const vRow = uRow + ((width * height) >> 2);
    for (let next = 0; next < width; next += 16) {
      const x = min(next, width - 16);
      const left = squares(upper + (x << 2), lower + (x << 2));
      const right = squares(upper + (x << 2) + 32, lower + (x << 2) + 32);
      const u = i16x8.narrow_i32x4_s(
        channel(left, lowBytes, uRedBlue, uGreen, offset),
        channel(right, lowBytes, uRedBlue, uGreen, offset),
      );
      const v = i16x8.narrow_i32x4_s(
        channel(left, lowBytes, vRedBlue, vGreen, offset),
        channel(right, lowBytes, vRedBlue, vGreen, offset),
      );
      const both = i8x16.narrow_i16x8_u(u, v);
      v128.store64_lane(uRow + (x >> 1), both, 0);
      v128.store64_lane(vRow + (x >> 1), both, 1);
    }
  }
}

/** RGBA as files hold it: opaque, or with the premultiplication undone. */
export function toStraightRgba(pixels: usize, output: usize, width: i32, height: i32, keepAlpha: bool): void {
  for (let y = 0; y < height; y++) {
    const from = pixels + (((height - 1 - y) * width) << 2);
    const to = output + ((y * width) << 2);
    for (let at = 0; at < width << 2; at += 4) {
      const pixel = load<u32>(from + at) | (keepAlpha ? 0 : 0xff000000);
      const alpha = pixel >> 24;
      store<u32>(to + at, alpha === 0 ? 0 : pixel);
      if (alpha === 0 || alpha === 255) continue;
      for (let part = 0; part < 3; part++) {
        store<u8>(to + at + part, min<u32>(255, (u32(load<u8>(from + at + part)) * 255 + (alpha >> 1)) / alpha));
      }
    }
  }
}

/** Moves `target` `weight` 256ths of the way to `source`. */
export function crossfade(target: usize, source: usize, byteCount: i32, weight: i32): void {
  for (let at = 0; at < byteCount; at++) {
    const from = i32(load<u8>(target + at));
    store<u8>(target + at, from + (((i32(load<u8>(source + at)) - from) * weight + 128) >> 8));
  }
}
