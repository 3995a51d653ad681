import { ROUNDER, shareOfFirst, shareOfSecond } from './marks';

/** For each pixel of a row that is `up` outside the box, as `shareOfFirst` takes them. */
function fillShares(
  shares: usize,
  count: i32,
  start: f32,
  halfWidth: f32,
  up: f32,
  solid: f32,
  reach: f32,
  opacity: f32,
): void {
  for (let x = 0; x < count; x += 4) {
    const offsets = f32x4.abs(f32x4.add(f32x4.splat(start + f32(x)), f32x4(0.5, 1.5, 2.5, 3.5)));
    const across = f32x4.pmax(f32x4.splat(0), f32x4.sub(offsets, f32x4.splat(halfWidth)));
    const distance = f32x4.sqrt(f32x4.add(f32x4.mul(across, across), f32x4.splat(up * up)));
    const inside = f32x4.mul(f32x4.sub(f32x4.splat(reach), distance), f32x4.splat(1 / (reach - solid)));
    const t = f32x4.pmin(f32x4.splat(1), f32x4.pmax(f32x4.splat(0), inside));
    const eased = f32x4.mul(f32x4.mul(t, t), f32x4.sub(f32x4.splat(3), f32x4.add(t, t)));
    v128.store(shares + (x << 2), f32x4.add(f32x4.mul(eased, f32x4.splat(32767 * opacity)), f32x4.splat(ROUNDER)));
  }
  // The last block may run into the next row.
  v128.store(shares + (count << 2), f32x4.splat(ROUNDER));
}

function washRow(row: usize, shares: usize, count: i32, target: v128, moved: v128): void {
  for (let at = 0; at < count << 2; at += 16) {
    const share = v128.load(shares + at);
    const first = v128.load8x8_u(row + at);
    const second = v128.load8x8_u(row + at, 8);
    const low = i16x8.add(first, shareOfFirst(v128.and(i16x8.sub(target, first), moved), share));
    const high = i16x8.add(second, shareOfSecond(v128.and(i16x8.sub(target, second), moved), share));
    v128.store(row + at, i8x16.narrow_i16x8_u(low, high));
  }
}

/**
 * Moves pixels towards `color`, by `opacity` within `solid` of a box and less and less up to `reach` from it. The box is
 * given by its middle and half its size. Alpha moves too only if `color` has any. `shares` is a scratch row.
 */
export function wash(
  pixels: usize,
  shares: usize,
  width: i32,
  height: i32,
  middleX: f32,
  middleY: f32,
  halfWidth: f32,
  halfHeight: f32,
  solid: f32,
  reach: f32,
  color: u32,
  opacity: f32,
): void {
  const target = i16x8.extend_low_i8x16_u(i32x4.splat(color));
  const moved = i16x8.extend_low_i8x16_s(i32x4.splat(color >> 24 ? -1 : 0xffffff));
  const left = max(0, i32(middleX - halfWidth - reach));
  const count = min(width, i32(middleX + halfWidth + reach) + 1) - left;
  const top = min(height, i32(middleY + halfHeight + reach) + 1);
  let filledFor: f32 = -1;
  for (let y = max(0, i32(middleY - halfHeight - reach)); y < top; y++) {
    const up = max<f32>(0, abs(f32(y) + 0.5 - middleY) - halfHeight);
    if (up !== filledFor) fillShares(shares, count, f32(left) - middleX, halfWidth, up, solid, reach, opacity);
    filledFor = up;
    washRow(pixels + ((y * width + left) << 2), shares, count, target, moved);
  }
}
