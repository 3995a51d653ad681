// The part of a row that a quad covers wholly, in loops that are small enough to stay in registers. Each inks the bytes
// from `start` up to `end`, four pixels at a time; `pair` is the ink of the first two.
import { inkOver, packScenery, ROUNDER, SMOOTH_ALPHA, shareOfFirst, shareOfSecond } from './marks';

/** Ink of alpha 0 only adds to what is behind. */
function lighten(at: usize, first: v128, second: v128, halfLevel: v128): void {
  const low = i16x8.shr_s(i16x8.add_sat_s(first, halfLevel), 7);
  const high = i16x8.shr_s(i16x8.add_sat_s(second, halfLevel), 7);
  v128.store(at, i8x16.add_sat_u(v128.load(at), i8x16.narrow_i16x8_u(low, high)));
}

export function fillOpaque(start: usize, end: usize, pair: v128, twoSteps: v128): void {
  const colorBits = i32x4.splat(0xffffff);
  const mark = i32x4.splat(SMOOTH_ALPHA);
  let first = i16x8.add_sat_s(pair, i16x8.splat(64));
  for (let at = start; at < end; at += 16) {
    const second = i16x8.add_sat_s(first, twoSteps);
    v128.store(at, packScenery(first, second, colorBits, mark));
    first = i16x8.add_sat_s(second, twoSteps);
  }
}

export function fillClear(start: usize, end: usize, pair: v128, twoSteps: v128, isLight: bool): void {
  const halfLevel = i16x8.splat(64);
  let first = pair;
  for (let at = start; at < end; at += 16) {
    const second = i16x8.add_sat_s(first, twoSteps);
    if (isLight) lighten(at, first, second, halfLevel);
    else inkOver(at, first, second, halfLevel);
    first = i16x8.add_sat_s(second, twoSteps);
  }
}

function alongRow(distance: f32, slope: f32): v128 {
  return f32x4.add(f32x4.splat(distance), f32x4.mul(f32x4.splat(slope), f32x4(0, 1, 2, 3)));
}

/** Fades from the middle between bc and da, or from the very middle if `isRound`. `distances` are those at `start`. */
export function fillSoft(
  start: usize,
  end: usize,
  pair: v128,
  twoSteps: v128,
  isLight: bool,
  distances: v128,
  slopes: v128,
  softness: f32,
  isRound: bool,
): void {
  const halfLevel = i16x8.splat(64);
  const one = f32x4.splat(1);
  const gain = f32x4.splat(32766 * softness);
  const floor = f32x4.splat(32766 * (1 - softness) + ROUNDER);
  const ab = alongRow(f32x4.extract_lane(distances, 0), f32x4.extract_lane(slopes, 0));
  const bc = alongRow(f32x4.extract_lane(distances, 1), f32x4.extract_lane(slopes, 1));
  const cd = alongRow(f32x4.extract_lane(distances, 2), f32x4.extract_lane(slopes, 2));
  const da = alongRow(f32x4.extract_lane(distances, 3), f32x4.extract_lane(slopes, 3));
  let across = f32x4.sub(bc, da);
  let width = f32x4.add(bc, da);
  let along = f32x4.sub(ab, cd);
  let length = f32x4.add(ab, cd);
  const acrossStep = f32x4.splat(4 * (f32x4.extract_lane(slopes, 1) - f32x4.extract_lane(slopes, 3)));
  const widthStep = f32x4.splat(4 * (f32x4.extract_lane(slopes, 1) + f32x4.extract_lane(slopes, 3)));
  const alongStep = f32x4.splat(4 * (f32x4.extract_lane(slopes, 0) - f32x4.extract_lane(slopes, 2)));
  const lengthStep = f32x4.splat(4 * (f32x4.extract_lane(slopes, 0) + f32x4.extract_lane(slopes, 2)));
  let first = pair;
  for (let at = start; at < end; at += 16) {
    const u = f32x4.div(across, width);
    let inside = f32x4.sub(one, f32x4.mul(u, u));
    if (isRound) {
      const v = f32x4.div(along, length);
      inside = f32x4.sub(inside, f32x4.mul(v, v));
      along = f32x4.add(along, alongStep);
      length = f32x4.add(length, lengthStep);
    }
    const coverage = f32x4.add(floor, f32x4.mul(f32x4.mul(inside, inside), gain));
    const second = i16x8.add_sat_s(first, twoSteps);
    if (isLight) lighten(at, shareOfFirst(first, coverage), shareOfSecond(second, coverage), halfLevel);
    else inkOver(at, shareOfFirst(first, coverage), shareOfSecond(second, coverage), halfLevel);
    first = i16x8.add_sat_s(second, twoSteps);
    across = f32x4.add(across, acrossStep);
    width = f32x4.add(width, widthStep);
  }
}
