import { FULL_LEVEL, mix, packScenery, pairOf } from './marks';

// A triangle starts with its first row and the one after its last.
const SOLID = 8;
const LONG_EDGE_IS_LEFT = 12;
const CORNERS = 16; // x and y of the bottom one and the middle one
const SLOPES = 32; // of the long edge, the lower and the upper
const INK = 48; // red, green, blue and 1 / w at the bottom corner, and then their change along x and along y
export const TRIANGLE_BYTES = 96;

const NEAR: f32 = 0.1;

const xOf = (point: v128): f32 => f32x4.extract_lane(point, 0);
const yOf = (point: v128): f32 => f32x4.extract_lane(point, 1);
const wOf = (point: v128): f32 => f32x4.extract_lane(point, 2);
const divided = (point: v128): v128 => f32x4.div(point, i32x4.shuffle(point, point, 2, 2, 2, 2));
const inkOf = (color: v128, point: v128): v128 =>
  f32x4.replace_lane(f32x4.add(f32x4.mul(color, f32x4.splat(FULL_LEVEL)), f32x4.splat(64)), 3, 1 / wOf(point));
const slopeOf = (from: v128, to: v128): f32 => (xOf(to) - xOf(from)) / (yOf(to) - yOf(from));

/** Takes corners in pixels. */
function storeSorted(at: usize, a: v128, b: v128, c: v128, inkA: v128, inkB: v128, inkC: v128, height: f32): usize {
  if (yOf(a) > yOf(b)) return storeSorted(at, b, a, c, inkB, inkA, inkC, height);
  if (yOf(b) > yOf(c)) return storeSorted(at, a, c, b, inkA, inkC, inkB, height);
  const first = ceil(max<f32>(yOf(a) - 0.5, 0));
  const last = ceil(min<f32>(yOf(c) - 0.5, height));
  const ab = f32x4.sub(b, a);
  const ac = f32x4.sub(c, a);
  const area = xOf(ab) * yOf(ac) - xOf(ac) * yOf(ab);
  if (first >= last || area === 0) return at;
  store<i32>(at, i32(first));
  store<i32>(at, i32(last), 4);
  store<i32>(at, area > 0 ? 1 : 0, LONG_EDGE_IS_LEFT);
  v128.store(at, i32x4.shuffle(a, b, 0, 1, 4, 5), CORNERS);
  store<f32>(at, slopeOf(a, c), SLOPES);
  store<f32>(at, slopeOf(a, b), SLOPES + 4);
  store<f32>(at, slopeOf(b, c), SLOPES + 8);
  const toB = f32x4.div(f32x4.sub(inkB, inkA), f32x4.splat(area));
  const toC = f32x4.div(f32x4.sub(inkC, inkA), f32x4.splat(area));
  v128.store(at, inkA, INK);
  v128.store(at, f32x4.sub(f32x4.mul(toB, f32x4.splat(yOf(ac))), f32x4.mul(toC, f32x4.splat(yOf(ab)))), INK + 16);
  v128.store(at, f32x4.sub(f32x4.mul(toC, f32x4.splat(xOf(ab))), f32x4.mul(toB, f32x4.splat(xOf(ac)))), INK + 32);
  return at + TRIANGLE_BYTES;
}

/** Takes corners that are all in front of the camera, and drops a triangle that faces away or is out of the picture. */
function addVisible(
  at: usize,
  p: v128,
  q: v128,
  r: v128,
  colorP: v128,
  colorQ: v128,
  colorR: v128,
  solid: bool,
  width: f32,
  height: f32,
): usize {
  const a = divided(p);
  const b = divided(q);
  const c = divided(r);
  if ((xOf(b) - xOf(a)) * (yOf(c) - yOf(a)) <= (xOf(c) - xOf(a)) * (yOf(b) - yOf(a))) return at;
  if (xOf(f32x4.pmax(a, f32x4.pmax(b, c))) < 0 || xOf(f32x4.pmin(a, f32x4.pmin(b, c))) > width) return at;
  store<i32>(at, solid ? 1 : 0, SOLID);
  return storeSorted(at, a, b, c, inkOf(colorP, p), inkOf(colorQ, q), inkOf(colorR, r), height);
}

/** Adds what is in front of the camera of three shaded vertices, as up to two triangles. Returns the next free place. */
export function addTriangle(at: usize, a: usize, b: usize, c: usize, solid: bool, width: f32, height: f32): usize {
  const p = v128.load(a);
  const q = v128.load(b);
  const r = v128.load(c);
  const ahead = i32(wOf(p) >= NEAR) + i32(wOf(q) >= NEAR) + i32(wOf(r) >= NEAR);
  const colorP = v128.load(a, 16);
  const colorQ = v128.load(b, 16);
  const colorR = v128.load(c, 16);
  if (ahead === 0) return at;
  if (ahead === 3) return addVisible(at, p, q, r, colorP, colorQ, colorR, solid, width, height);
  if (wOf(p) < NEAR || wOf(r) >= NEAR) return addTriangle(at, b, c, a, solid, width, height);
  // Now p is ahead and r is behind. Edges are cut from their near end, so that neighbours agree.
  const along = (wOf(p) - NEAR) / (wOf(p) - wOf(r));
  const s = mix(p, r, along);
  const colorS = mix(colorP, colorR, along);
  const from = ahead === 1 ? a : b;
  const to = ahead === 1 ? b : c;
  const share = (load<f32>(from, 8) - NEAR) / (load<f32>(from, 8) - load<f32>(to, 8));
  const t = mix(v128.load(from), v128.load(to), share);
  const colorT = mix(v128.load(from, 16), v128.load(to, 16), share);
  const next = addVisible(at, p, t, s, colorP, colorT, colorS, solid, width, height);
  return ahead === 1 ? next : addVisible(next, p, q, t, colorP, colorQ, colorT, solid, width, height);
}

/** Paints a triangle's pixels in one band. An edge gives the same x to both of its triangles, so no crack opens. */
export function fillTriangle(at: usize, band: usize, depths: usize, width: i32, bottom: i32, top: i32): void {
  const solid = load<i32>(at, SOLID) !== 0;
  const longIsLeft = load<i32>(at, LONG_EDGE_IS_LEFT) !== 0;
  const ax = load<f32>(at, CORNERS);
  const ay = load<f32>(at, CORNERS + 4);
  const bx = load<f32>(at, CORNERS + 8);
  const by = load<f32>(at, CORNERS + 12);
  const alongX = v128.load(at, INK + 16);
  const limit = f32x4.splat(FULL_LEVEL);
  const step = f32x4.pmax(f32x4.neg(limit), f32x4.pmin(limit, alongX));
  const zero = i32x4.splat(0);
  const oneStep = pairOf(zero, step);
  const twoSteps = pairOf(f32x4.add(step, step), f32x4.add(step, step));
  const deeper = i32x4.shuffle(alongX, alongX, 3, 3, 3, 3);
  const depthOffsets = f32x4.mul(deeper, f32x4(0, 1, 2, 3));
  const depthStep = f32x4.mul(deeper, f32x4.splat(4));
  // Made from a variable, these stay in registers: V8 rebuilds a constant vector wherever it is used.
  const ones = i32x4.splat(-width >> 31);
  const opaque = i32x4.shl(ones, 24);
  const colorBits = i32x4.shr_u(ones, 8);
  const lanes = v128.and(ones, i32x4(0, 1, 2, 3));
  const last = min(top, load<i32>(at, 4));
  for (let row = max(bottom, load<i32>(at)); row < last; row++) {
    const y = f32(row) + 0.5;
    const long = ax + (y - ay) * load<f32>(at, SLOPES);
    const short = y < by ? ax + (y - ay) * load<f32>(at, SLOPES + 4) : bx + (y - by) * load<f32>(at, SLOPES + 8);
    const ends = f32x4.replace_lane(
      f32x4.splat((longIsLeft ? long : short) - 0.5),
      1,
      (longIsLeft ? short : long) - 0.5,
    );
    const inside = f32x4.ceil(f32x4.pmin(f32x4.splat(f32(width)), f32x4.pmax(zero, ends)));
    const columns = pairOf(inside, inside);
    const from: i32 = i16x8.extract_lane_s(columns, 0);
    let left: i32 = i16x8.extract_lane_s(columns, 1) - from;
    if (left <= 0) continue;
    const across = f32x4.mul(alongX, f32x4.splat(xOf(inside) + 0.5 - ax));
    const ink = f32x4.add(
      f32x4.add(v128.load(at, INK), across),
      f32x4.mul(v128.load(at, INK + 32), f32x4.splat(y - ay)),
    );
    let pair = i16x8.add_sat_s(pairOf(ink, ink), oneStep);
    let depth = f32x4.add(i32x4.shuffle(ink, ink, 3, 3, 3, 3), depthOffsets);
    let offset = ((row - bottom) * width + from) << 2;
    for (; !solid && left >= 4; offset += 16, left -= 4) {
      const second = i16x8.add_sat_s(pair, twoSteps);
      v128.store(band + offset, packScenery(pair, second, colorBits, opaque));
      pair = i16x8.add_sat_s(second, twoSteps);
    }
    for (; left > 0; offset += 16, left -= 4) {
      const second = i16x8.add_sat_s(pair, twoSteps);
      let shown = i32x4.gt_s(i32x4.splat(left), lanes);
      if (solid) {
        const known = v128.load(depths + offset);
        shown = v128.and(shown, f32x4.gt(depth, known));
        v128.store(depths + offset, v128.bitselect(depth, known, shown));
        depth = f32x4.add(depth, depthStep);
      }
      // The band is opaque already, so only colour is written.
      v128.store(band + offset, packScenery(pair, second, v128.and(shown, colorBits), v128.load(band + offset)));
      pair = i16x8.add_sat_s(second, twoSteps);
    }
  }
}
