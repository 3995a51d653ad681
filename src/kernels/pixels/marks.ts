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

/** Two colours of four floats as one vector of 16-bit lanes. */
export function pairOf(first: v128, second: v128): v128 {
  // Adding 1.5 * 2^23 leaves the rounded value in a float's low bits, at a fraction of a conversion's cost.
  const magic = f32x4.splat(12582912);
  return i16x8.narrow_i32x4_s(i32x4.sub(f32x4.add(first, magic), magic), i32x4.sub(f32x4.add(second, magic), magic));
}

export function mix(from: v128, to: v128, share: f32): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), f32x4.splat(share)));
}
