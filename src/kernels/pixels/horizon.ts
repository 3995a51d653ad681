// A sky and a floor. They change slowly across the picture, so they are worked out on a grid and interpolated.
import { FULL_LEVEL, mix, packScenery, pairOf, SMOOTH_ALPHA } from './marks';

// Offsets of four floats each in the caller's description.
const HAZE = 0;
const SKY = 16;
const ZENITH = 32;
const GROUND = 48;
const FAR_GROUND = 64;
const POOL = 80;
const EYE = 96;
/** The ray through pixel (x, y) is RAY + x * RAY_PER_X + y * RAY_PER_Y. */
const RAY = 112;
const RAY_PER_X = 128;
const RAY_PER_Y = 144;

function colorAlong(scene: usize, ray: v128): v128 {
  const x = f32x4.extract_lane(ray, 0);
  const y = f32x4.extract_lane(ray, 1);
  const z = f32x4.extract_lane(ray, 2);
  if (y > -0.0001) {
    const height = max<f32>(0, y) / sqrt(x * x + y * y + z * z);
    const low = max<f32>(1 - height * 5, 0);
    const high = max<f32>(1 - height * 1.9, 0);
    return mix(mix(v128.load(scene + ZENITH), v128.load(scene + SKY), high * high), v128.load(scene + HAZE), low * low);
  }
  const distance = -abs(load<f32>(scene + EYE + 4)) / y;
  const floorX = load<f32>(scene + EYE) + x * distance;
  const floorZ = load<f32>(scene + EYE + 8) + z * distance;
  const squared = floorX * floorX + floorZ * floorZ;
  const lit = max<f32>(1 - squared * 0.075, 0);
  const floor = mix(v128.load(scene + GROUND), v128.load(scene + FAR_GROUND), squared / (squared + 130));
  return f32x4.add(floor, f32x4.mul(v128.load(scene + POOL), f32x4.splat(lit * lit * lit)));
}

function shadeNodes(scene: usize, nodes: usize, columns: i32, cellWidth: i32, y: i32): void {
  const start = f32x4.add(v128.load(scene + RAY), f32x4.mul(v128.load(scene + RAY_PER_Y), f32x4.splat(f32(y))));
  for (let column = 0; column <= columns; column++) {
    const ray = f32x4.add(start, f32x4.mul(v128.load(scene + RAY_PER_X), f32x4.splat(f32(column * cellWidth))));
    const level = f32x4.mul(f32x4.pmin(colorAlong(scene, ray), f32x4.splat(1)), f32x4.splat(FULL_LEVEL));
    v128.store(nodes + (column << 4), f32x4.add(level, f32x4.splat(64)));
  }
}

function fillRow(row: usize, lower: usize, upper: usize, share: f32, columns: i32, cellWidth: i32): void {
  const colorBits = i32x4.splat(0xffffff);
  const mark = i32x4.splat(SMOOTH_ALPHA);
  const perPixel = f32x4.splat(1 / f32(cellWidth));
  let left = mix(v128.load(lower), v128.load(upper), share);
  let at = row;
  for (let column = 1; column <= columns; column++) {
    const right = mix(v128.load(lower + (column << 4)), v128.load(upper + (column << 4)), share);
    const step = f32x4.mul(f32x4.sub(right, left), perPixel);
    const twoSteps = pairOf(f32x4.add(step, step), f32x4.add(step, step));
    let pair = pairOf(left, f32x4.add(left, step));
    for (const end = at + (cellWidth << 2); at < end; at += 16) {
      const next = i16x8.add_sat_s(pair, twoSteps);
      v128.store(at, packScenery(pair, next, colorBits, mark));
      pair = i16x8.add_sat_s(next, twoSteps);
    }
    left = right;
  }
}

export function cellHeightOf(height: i32): i32 {
  return (height + 179) / 180;
}

/** Covers rows `bottom` up to `top`, going on from the call for the rows below. `nodes` is scratch space of 4 KB. */
export function fillHorizon(
  pixels: usize,
  scene: usize,
  nodes: usize,
  width: i32,
  height: i32,
  bottom: i32,
  top: i32,
): void {
  const cellWidth = 4 * ((width + 239) / 240);
  const cellHeight = cellHeightOf(height);
  const columns = (width + cellWidth - 1) / cellWidth;
  if (bottom === 0) shadeNodes(scene, nodes, columns, cellWidth, 0);
  for (let y = bottom; y < top; y++) {
    const odd = (y / cellHeight) & 1;
    const lower = nodes + odd * 2048;
    const upper = nodes + (1 - odd) * 2048;
    if (y % cellHeight === 0) shadeNodes(scene, upper, columns, cellWidth, y + cellHeight);
    fillRow(pixels + ((y * width) << 2), lower, upper, f32(y % cellHeight) / f32(cellHeight), columns, cellWidth);
  }
}
