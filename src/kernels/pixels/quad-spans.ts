// One row of one quad. A quad is the meeting of four half-planes, and a pixel's distances from their edges
// (ab, bc, cd, da, one to a lane) give its coverage exactly, however thin the quad is.
import { inkOver, pairOf, ROUNDER, shareOfFirst, shareOfSecond } from './marks';
import { fillClear, fillOpaque, fillSoft } from './quad-interior';

/** Its edges ab and cd are not smoothed, so that a row of them joins without a seam. */
export const STRIP = 1;
/** Only the ellipse within it is inked. */
export const ELLIPSE = 2;

function unit(value: v128, zero: v128, one: v128): v128 {
  return f32x4.pmin(one, f32x4.pmax(zero, value));
}

function linear(origin: v128, slope: v128, xs: v128): v128 {
  return f32x4.add(origin, f32x4.mul(slope, xs));
}

/**
 * Inks pixels `from` up to `to` of a row; those from `wholeFrom` up to `wholeTo` are wholly covered.
 * `distances` are those of pixel 0, plus a half. `ink` is that of pixel `from`.
 */
export function fillSpan(
  row: usize,
  from: i32,
  to: i32,
  wholeFrom: i32,
  wholeTo: i32,
  distances: v128,
  slopes: v128,
  ink: v128,
  inkStep: v128,
  shape: i32,
  softness: f32,
  opaque: bool,
  isLight: bool,
): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  const halfLevel = i16x8.splat(64);
  const twoSteps = pairOf(f32x4.add(inkStep, inkStep), f32x4.add(inkStep, inkStep));
  let pair = pairOf(ink, f32x4.add(ink, inkStep));
  for (let x = from; x < to; ) {
    const at = row + (x << 2);
    if (x >= wholeFrom && x + 4 <= wholeTo) {
      const count = (wholeTo - x) & ~3;
      const end = at + (count << 2);
      if (softness > 0) {
        const here = linear(distances, slopes, f32x4.splat(f32(x)));
        fillSoft(at, end, pair, twoSteps, isLight, here, slopes, softness, shape === ELLIPSE);
      } else if (opaque) fillOpaque(at, end, pair, twoSteps);
      else fillClear(at, end, pair, twoSteps, isLight);
      x += count;
      const next = linear(ink, inkStep, f32x4.splat(f32(x - from)));
      pair = pairOf(next, f32x4.add(next, inkStep));
      continue;
    }
    const xs = f32x4.add(f32x4.splat(f32(x)), f32x4(0, 1, 2, 3));
    const ab = linear(i32x4.shuffle(distances, distances, 0, 0, 0, 0), i32x4.shuffle(slopes, slopes, 0, 0, 0, 0), xs);
    const bc = linear(i32x4.shuffle(distances, distances, 1, 1, 1, 1), i32x4.shuffle(slopes, slopes, 1, 1, 1, 1), xs);
    const cd = linear(i32x4.shuffle(distances, distances, 2, 2, 2, 2), i32x4.shuffle(slopes, slopes, 2, 2, 2, 2), xs);
    const da = linear(i32x4.shuffle(distances, distances, 3, 3, 3, 3), i32x4.shuffle(slopes, slopes, 3, 3, 3, 3), xs);
    const along = f32x4.pmax(zero, f32x4.sub(f32x4.add(unit(ab, zero, one), unit(cd, zero, one)), one));
    const across = f32x4.pmax(zero, f32x4.sub(f32x4.add(unit(bc, zero, one), unit(da, zero, one)), one));
    let coverage = f32x4.mul(along, across);
    if (shape === ELLIPSE || softness > 0)
      coverage = f32x4.mul(coverage, roundness(ab, bc, cd, da, shape, softness, zero, one));
    coverage = v128.and(coverage, f32x4.lt(xs, f32x4.splat(f32(to))));
    const second = i16x8.add_sat_s(pair, twoSteps);
    if (v128.any_true(coverage)) {
      const shares = linear(f32x4.splat(ROUNDER), coverage, f32x4.splat(32767));
      inkOver(at, shareOfFirst(pair, shares), shareOfSecond(second, shares), halfLevel);
    }
    pair = i16x8.add_sat_s(second, twoSteps);
    x += 4;
  }
}

/** What is left of the ink by an ellipse's outline, and by fading from the middle. */
function roundness(ab: v128, bc: v128, cd: v128, da: v128, shape: i32, softness: f32, zero: v128, one: v128): v128 {
  const perWidth = f32x4.div(one, f32x4.pmax(one, f32x4.add(bc, da)));
  const u = f32x4.mul(f32x4.sub(bc, da), perWidth);
  let inside = f32x4.sub(one, f32x4.mul(u, u));
  let outline = one;
  if (shape === ELLIPSE) {
    const perHeight = f32x4.div(one, f32x4.pmax(one, f32x4.add(ab, cd)));
    const v = f32x4.mul(f32x4.sub(ab, cd), perHeight);
    inside = f32x4.sub(inside, f32x4.mul(v, v));
    const change = f32x4.add(f32x4.mul(f32x4.abs(u), perWidth), f32x4.mul(f32x4.abs(v), perHeight));
    outline = unit(f32x4.div(inside, f32x4.mul(change, f32x4.splat(4))), zero, one);
  }
  inside = f32x4.pmax(zero, inside);
  return f32x4.add(outline, f32x4.mul(f32x4.sub(f32x4.mul(inside, inside), outline), f32x4.splat(softness)));
}

/** Where a pixel lies in the quad, as (v, u, -v, -u), each from -1 to 1. */
function placeIn(distances: v128, slopes: v128, x: i32): v128 {
  const here = linear(distances, slopes, f32x4.splat(f32(x)));
  const opposite = i32x4.shuffle(here, here, 2, 3, 0, 1);
  return f32x4.div(f32x4.sub(here, opposite), f32x4.add(here, opposite));
}

function planarDot(a: v128, b: v128): f32 {
  const products = f32x4.mul(a, b);
  return f32x4.extract_lane(products, 0) + f32x4.extract_lane(products, 1);
}

/**
 * The pixels of a row that lie well inside an ellipse, as a start in the low 16 bits and an end in the high, or 0.
 * They are guessed as if there were no perspective; if both ends prove to be inside, so is all between them.
 */
export function ellipseInterior(from: i32, to: i32, distances: v128, slopes: v128): i32 {
  const here = linear(distances, slopes, f32x4.splat(f32(from)));
  const sizes = f32x4.add(here, i32x4.shuffle(here, here, 2, 3, 0, 1));
  const radius: f32 = 1 - f32(3.5) / min(f32x4.extract_lane(sizes, 0), f32x4.extract_lane(sizes, 1));
  const start = placeIn(distances, slopes, from);
  const way = f32x4.sub(placeIn(distances, slopes, to), start);
  const length = planarDot(way, way);
  const middle = -planarDot(start, way) / length;
  const squared = middle * middle + (radius * radius - planarDot(start, start)) / length;
  if (!(squared > 0 && radius > 0)) return 0;
  const first = from + 2 + i32(f32(to - from) * max<f32>(0, middle - sqrt(squared)));
  const end = from - 1 + i32(f32(to - from) * min<f32>(1, middle + sqrt(squared)));
  const left = placeIn(distances, slopes, first);
  const right = placeIn(distances, slopes, end);
  return end > first && max(planarDot(left, left), planarDot(right, right)) < radius ? first | (end << 16) : 0;
}
