// A flat convex quad in perspective. Edges are found as lines between homogeneous points,
// so a quad that reaches behind the camera needs no clipping.
import { FULL_LEVEL, mix } from './marks';
import { ELLIPSE, ellipseInterior, fillSpan, STRIP } from './quad-spans';

// The caller writes four corners of four floats each, the ink along ab and along cd, the shape and the softness.
const START_INK = 64;
const END_INK = 80;
const SHAPE = 96;
const SOFTNESS = 100;
// `placeQuad` adds the rows and columns that it touches, and replaces the corners by their projections.
const BOTTOM = 104;
const TOP = 108;
const BOUNDS = 112;
export const QUAD_BYTES = 128;
/** An edge that is not smoothed is one whose distances are this many times too large. */
const SHARPNESS: f32 = 64;
/** Finding the inside of a narrower ellipse costs more than it saves. */
const NARROW_PIXELS = 28;

/** `camera` is four columns that take a world point to (x w, y w, w), in pixels. */
function project(camera: usize, point: usize): v128 {
  const x = f32x4.mul(v128.load(camera), v128.load32_splat(point));
  const y = f32x4.mul(v128.load(camera, 16), v128.load32_splat(point, 4));
  const z = f32x4.mul(v128.load(camera, 32), v128.load32_splat(point, 8));
  return f32x4.add(f32x4.add(x, y), f32x4.add(z, v128.load(camera, 48)));
}

function cross(p: v128, q: v128): v128 {
  return f32x4.sub(
    f32x4.mul(i32x4.shuffle(p, p, 1, 2, 0, 3), i32x4.shuffle(q, q, 2, 0, 1, 3)),
    f32x4.mul(i32x4.shuffle(p, p, 2, 0, 1, 3), i32x4.shuffle(q, q, 1, 2, 0, 3)),
  );
}

function dot(p: v128, q: v128): f32 {
  const products = f32x4.mul(p, q);
  return f32x4.extract_lane(products, 0) + f32x4.extract_lane(products, 1) + f32x4.extract_lane(products, 2);
}

/** The line through two corners, scaled to give distances in pixels. A triangle's missing edge is far away. */
function edge(from: v128, to: v128, scale: f32): v128 {
  const line = cross(from, f32x4.sub(to, from));
  const x = f32x4.extract_lane(line, 0);
  const y = f32x4.extract_lane(line, 1);
  const length = sqrt(x * x + y * y);
  return length > 0.00001 ? f32x4.mul(line, f32x4.splat(scale / length)) : f32x4(0, 0, 10000, 0);
}

/** The same lane of four vectors. */
function lanes(a: v128, b: v128, c: v128, d: v128, lane: i32): v128 {
  const near = lane < 2 ? i32x4.shuffle(a, b, 0, 4, 1, 5) : i32x4.shuffle(a, b, 2, 6, 3, 7);
  const far = lane < 2 ? i32x4.shuffle(c, d, 0, 4, 1, 5) : i32x4.shuffle(c, d, 2, 6, 3, 7);
  return lane & 1 ? i32x4.shuffle(near, far, 2, 3, 6, 7) : i32x4.shuffle(near, far, 0, 1, 4, 5);
}

/** The greatest lane of each of four vectors. */
function greatest(a: v128, b: v128, c: v128, d: v128): v128 {
  const near = f32x4.pmax(i32x4.shuffle(a, b, 0, 4, 1, 5), i32x4.shuffle(a, b, 2, 6, 3, 7));
  const far = f32x4.pmax(i32x4.shuffle(c, d, 0, 4, 1, 5), i32x4.shuffle(c, d, 2, 6, 3, 7));
  return f32x4.pmax(i32x4.shuffle(near, far, 0, 1, 4, 5), i32x4.shuffle(near, far, 2, 3, 6, 7));
}

/** Left, bottom, and minus the right and the top of the pixels that a quad can touch. */
function boundsOf(a: v128, b: v128, c: v128, d: v128, width: i32, height: i32): v128 {
  const picture = f32x4(0, 0, f32(-width), f32(-height));
  const depths = lanes(a, b, c, d, 2);
  const ahead = f32x4.gt(depths, f32x4.splat(0.01));
  if (!i32x4.all_true(ahead)) return v128.any_true(ahead) ? picture : f32x4.splat(0);
  const xs = f32x4.div(lanes(a, b, c, d, 0), depths);
  const ys = f32x4.div(lanes(a, b, c, d, 1), depths);
  return f32x4.pmax(picture, f32x4.floor(f32x4.sub(f32x4.splat(-0.5), greatest(f32x4.neg(xs), f32x4.neg(ys), xs, ys))));
}

function shareAt(start: v128, end: v128, x: i32, y: i32): f32 {
  const pixel = f32x4(f32(x) + 0.5, f32(y) + 0.5, 1, 0);
  const covered = dot(start, pixel);
  const share = covered / (covered + dot(end, pixel));
  return share > 0 ? min<f32>(share, 1) : 0;
}

export function placeQuad(camera: usize, quad: usize, width: i32, height: i32): void {
  for (let corner = quad; corner < quad + 64; corner += 16) v128.store(corner, project(camera, corner));
  const bounds = boundsOf(
    v128.load(quad),
    v128.load(quad, 16),
    v128.load(quad, 32),
    v128.load(quad, 48),
    width,
    height,
  );
  const seen = f32x4.extract_lane(bounds, 0) < -f32x4.extract_lane(bounds, 2);
  v128.store(quad + BOUNDS, bounds);
  store<i32>(quad + BOTTOM, i32(f32x4.extract_lane(bounds, 1)));
  store<i32>(quad + TOP, seen ? -i32(f32x4.extract_lane(bounds, 3)) : 0);
}

/** Paints what a placed quad has in rows `bandBottom` up to `bandTop`. */
export function fillQuad(pixels: usize, quad: usize, width: i32, bandBottom: i32, bandTop: i32): void {
  const bottom = max(bandBottom, load<i32>(quad + BOTTOM));
  const top = min(bandTop, load<i32>(quad + TOP));
  if (bottom < top) fillRows(pixels, quad, width, bottom, top);
}

function fillRows(pixels: usize, quad: usize, width: i32, bottom: i32, top: i32): void {
  const a = v128.load(quad);
  const b = v128.load(quad, 16);
  const c = v128.load(quad, 32);
  const d = v128.load(quad, 48);
  const bounds = v128.load(quad + BOUNDS);
  const facing = dot(cross(f32x4.sub(c, a), f32x4.sub(d, b)), a);
  if (facing === 0) return;
  const shape = i32(load<f32>(quad + SHAPE));
  const softness = load<f32>(quad + SOFTNESS);
  const side: f32 = facing > 0 ? 1 : -1;
  const ab = edge(a, b, shape === STRIP ? side * SHARPNESS : side);
  const bc = edge(b, c, side);
  const cd = edge(c, d, shape === STRIP ? side * SHARPNESS : side);
  const da = edge(d, a, side);
  const exactSlopes = lanes(ab, bc, cd, da, 0);
  const slopes = v128.bitselect(
    f32x4.splat(0.000001),
    exactSlopes,
    f32x4.lt(f32x4.abs(exactSlopes), f32x4.splat(0.000001)),
  );
  const rises = lanes(ab, bc, cd, da, 1);
  const origins = f32x4.add(
    lanes(ab, bc, cd, da, 2),
    f32x4.mul(f32x4.add(f32x4.add(slopes, rises), f32x4.splat(1)), f32x4.splat(0.5)),
  );
  const runs = f32x4.div(f32x4.splat(1), slopes);
  const opens = f32x4.gt(slopes, f32x4.splat(0));
  const left = i32x4.shuffle(bounds, bounds, 0, 0, 0, 0);
  const right = i32x4.shuffle(bounds, bounds, 2, 2, 2, 2);

  // Ink runs from ab to its parallel through the middle of cd.
  const middle = mix(c, d, 0.5);
  const toStart = cross(a, f32x4.sub(b, a));
  const toEnd = cross(f32x4.sub(b, a), middle);
  const levels = f32x4(FULL_LEVEL, FULL_LEVEL, FULL_LEVEL, 32767);
  const startInk = f32x4.mul(f32x4.pmin(v128.load(quad + START_INK), f32x4.splat(1)), levels);
  const endInk = f32x4.mul(f32x4.pmin(v128.load(quad + END_INK), f32x4.splat(1)), levels);
  const even = !v128.any_true(v128.xor(startInk, endInk));
  const opaque = load<f32>(quad + START_INK + 12) >= 1 && load<f32>(quad + END_INK + 12) >= 1;
  const isLight = load<f32>(quad + START_INK + 12) === 0 && load<f32>(quad + END_INK + 12) === 0;

  for (let y = bottom; y < top; y++) {
    const distances = f32x4.add(origins, f32x4.mul(rises, f32x4.splat(f32(y))));
    // Minus the x at which each edge starts to cover, and at which it covers wholly.
    const touch = f32x4.mul(distances, runs);
    const whole = f32x4.sub(touch, runs);
    const ends = greatest(
      v128.bitselect(f32x4.neg(touch), left, opens),
      v128.bitselect(f32x4.neg(whole), left, opens),
      v128.bitselect(right, touch, opens),
      v128.bitselect(right, whole, opens),
    );
    const clamped = f32x4.pmax(ends, i32x4.shuffle(left, right, 0, 1, 4, 5));
    const xs = i32x4.trunc_sat_f32x4_s(f32x4.ceil(f32x4.mul(clamped, f32x4(1, 1, -1, -1))));
    const from = i32x4.extract_lane(xs, 0);
    const to = i32x4.extract_lane(xs, 2);
    if (from >= to) continue;
    let ink = startInk;
    let step = f32x4.splat(0);
    if (!even) {
      ink = mix(startInk, endInk, shareAt(toStart, toEnd, from, y));
      if (to - from > 4)
        step = f32x4.div(
          f32x4.sub(mix(startInk, endInk, shareAt(toStart, toEnd, to, y)), ink),
          f32x4.splat(f32(to - from)),
        );
    }
    let wholeFrom = i32x4.extract_lane(xs, 1);
    let wholeTo = i32x4.extract_lane(xs, 3);
    if (shape === ELLIPSE) {
      const interior = wholeTo - wholeFrom > NARROW_PIXELS ? ellipseInterior(wholeFrom, wholeTo, distances, slopes) : 0;
      wholeFrom = interior & 0xffff;
      wholeTo = interior >> 16;
    }
    fillSpan(
      pixels + ((y * width) << 2),
      from,
      to,
      wholeFrom,
      wholeTo,
      distances,
      slopes,
      ink,
      step,
      shape,
      softness,
      opaque,
      isLight,
    );
  }
}
