// An opaque picture has no use for alpha, so alpha says how a pixel came to be. 255 is GL's, with stepped edges.
// Anything below SMOOTH_ALPHA is text, which must stay as it is.

/** Scenery, whose own edges are smooth already. */
export const SMOOTH_ALPHA: u32 = 0xfe000000;

/** Colours on their way to a pixel have 7 fractional bits. */
export const FULL_LEVEL: f32 = 255 * 128;

/** Two vectors of two such colours each, as four pixels of scenery. */
export function packScenery(first: v128, second: v128, colorBits: v128, mark: v128): v128 {
  return v128.bitselect(i8x16.narrow_i16x8_u(i16x8.shr_s(first, 7), i16x8.shr_s(second, 7)), mark, colorBits);
}

/** Adding 1.5 * 2^23 leaves the rounded value in a float's low bits, at a fraction of a conversion's cost. */
export const ROUNDER: f32 = 12582912;

/** Two colours of four floats as one vector of 16-bit lanes. */
export function pairOf(first: v128, second: v128): v128 {
  const magic = f32x4.splat(ROUNDER);
  return i16x8.narrow_i32x4_s(i32x4.sub(f32x4.add(first, magic), magic), i32x4.sub(f32x4.add(second, magic), magic));
}

export function mix(from: v128, to: v128, share: f32): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), f32x4.splat(share)));
}

/** The ink of two pixels times the first two of four shares, which run up to 32767 and have had ROUNDER added. */
export function shareOfFirst(ink: v128, shares: v128): v128 {
  return i16x8.q15mulr_sat_s(ink, i16x8.shuffle(shares, shares, 0, 0, 0, 0, 2, 2, 2, 2));
}

export function shareOfSecond(ink: v128, shares: v128): v128 {
  return i16x8.q15mulr_sat_s(ink, i16x8.shuffle(shares, shares, 4, 4, 4, 4, 6, 6, 6, 6));
}

function over(ink: v128, behind: v128, halfLevel: v128): v128 {
  const alpha = i16x8.shuffle(ink, ink, 3, 3, 3, 3, 7, 7, 7, 7);
  return i16x8.add_sat_s(i16x8.add_sat_s(i16x8.sub(behind, i16x8.q15mulr_sat_s(behind, alpha)), ink), halfLevel);
}

/** Lays premultiplied ink over four pixels. */
export function inkOver(at: usize, first: v128, second: v128, halfLevel: v128): void {
  const low = over(first, i16x8.shl(v128.load8x8_u(at), 7), halfLevel);
  const high = over(second, i16x8.shl(v128.load8x8_u(at, 8), 7), halfLevel);
  v128.store(at, packScenery(low, high, i32x4.splat(0xffffff), i32x4.splat(SMOOTH_ALPHA)));
}
