// One row of one quad. A quad is the meeting of four half-planes, and a pixel's distances from their edges
// (ab, bc, cd, da, one to a lane) give its coverage exactly, however thin the quad is.
import { packScenery, pairOf, SMOOTH_ALPHA } from './marks';

/** Its edges ab and cd are not smoothed, so that a row of them joins without a seam. */
export const STRIP = 1;
/** Only the ellipse within it is inked. */
export const ELLIPSE = 2;

function unit(value: v128, zero: v128, one: v128): v128 {
  return f32x4.pmin(one, f32x4.pmax(zero, value));
}

/** Premultiplied ink over two pixels. */
function over(ink: v128, behind: v128): v128 {
  const alpha = i16x8.shuffle(ink, ink, 3, 3, 3, 3, 7, 7, 7, 7);
  return i16x8.add_sat_s(i16x8.sub(behind, i16x8.q15mulr_sat_s(behind, alpha)), ink);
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
): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  const colorBits = i32x4.splat(0xffffff);
  const mark = i32x4.splat(SMOOTH_ALPHA);
  const halfLevel = i16x8.splat(64);
  const twoSteps = pairOf(f32x4.add(inkStep, inkStep), f32x4.add(inkStep, inkStep));
  let pair = pairOf(ink, f32x4.add(ink, inkStep));
  for (let x = from; x < to; x += 4) {
    let first = pair;
    let second = i16x8.add_sat_s(pair, twoSteps);
    pair = i16x8.add_sat_s(second, twoSteps);
    const at = row + (x << 2);
    if (x < wholeFrom || x + 4 > wholeTo) {
      const xs = f32x4.add(f32x4.splat(f32(x)), f32x4(0, 1, 2, 3));
      const ab = f32x4.add(
        i32x4.shuffle(distances, distances, 0, 0, 0, 0),
        f32x4.mul(i32x4.shuffle(slopes, slopes, 0, 0, 0, 0), xs),
      );
      const bc = f32x4.add(
        i32x4.shuffle(distances, distances, 1, 1, 1, 1),
        f32x4.mul(i32x4.shuffle(slopes, slopes, 1, 1, 1, 1), xs),
      );
      const cd = f32x4.add(
        i32x4.shuffle(distances, distances, 2, 2, 2, 2),
        f32x4.mul(i32x4.shuffle(slopes, slopes, 2, 2, 2, 2), xs),
      );
      const da = f32x4.add(
        i32x4.shuffle(distances, distances, 3, 3, 3, 3),
        f32x4.mul(i32x4.shuffle(slopes, slopes, 3, 3, 3, 3), xs),
      );
      const along = f32x4.pmax(zero, f32x4.sub(f32x4.add(unit(ab, zero, one), unit(cd, zero, one)), one));
      const across = f32x4.pmax(zero, f32x4.sub(f32x4.add(unit(bc, zero, one), unit(da, zero, one)), one));
      let coverage = f32x4.mul(along, across);
      if (shape === ELLIPSE || softness > 0)
        coverage = f32x4.mul(coverage, roundness(ab, bc, cd, da, shape, softness, zero, one));
      coverage = v128.and(coverage, f32x4.lt(xs, f32x4.splat(f32(to))));
      const scaled = f32x4.mul(coverage, f32x4.splat(32767));
      const shares = pairOf(scaled, scaled);
      const doubled = i16x8.shuffle(shares, shares, 0, 8, 1, 9, 2, 10, 3, 11);
      first = i16x8.q15mulr_sat_s(first, i32x4.shuffle(doubled, doubled, 0, 0, 1, 1));
      second = i16x8.q15mulr_sat_s(second, i32x4.shuffle(doubled, doubled, 2, 2, 3, 3));
    } else if (opaque) {
      v128.store(
        at,
        packScenery(i16x8.add_sat_s(first, halfLevel), i16x8.add_sat_s(second, halfLevel), colorBits, mark),
      );
      continue;
    }
    const behind = v128.load(at);
    first = over(first, i16x8.shl(i16x8.extend_low_i8x16_u(behind), 7));
    second = over(second, i16x8.shl(i16x8.extend_high_i8x16_u(behind), 7));
    v128.store(at, packScenery(i16x8.add_sat_s(first, halfLevel), i16x8.add_sat_s(second, halfLevel), colorBits, mark));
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
