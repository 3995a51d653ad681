// Morphological antialiasing: each stair step along an edge is replaced by the coverage of the line that it stands
// for. It costs by the length of the edges, where multisampling costs by the area of the picture.
import { SMOOTH_ALPHA } from './marks';

const BELOW: u8 = 1;
const RIGHT: u8 = 2;
/** A step of up to this many levels, in every channel, is not an edge. Alpha never makes one. */
const THRESHOLD: u32 = 0xff141414;

/** 1 for each of four pixels that differs from the one `offset` bytes on, if GL drew either of them. */
function steps(at: usize, offset: usize, threshold: v128, one: v128): v128 {
  const a = v128.load(at);
  const b = v128.load(at + offset);
  const larger = i8x16.max_u(a, b);
  const drawn = i32x4.shr_s(i8x16.eq(larger, threshold), 31);
  return i32x4.min_u(v128.and(i8x16.sub_sat_u(i8x16.sub(larger, i8x16.min_u(a, b)), threshold), drawn), one);
}

/** `steps` for 16 pixels, a byte each. */
function edgeBytes(at: usize, offset: usize, threshold: v128, one: v128): v128 {
  return i8x16.narrow_i16x8_s(
    i16x8.narrow_i32x4_s(steps(at, offset, threshold, one), steps(at + 16, offset, threshold, one)),
    i16x8.narrow_i32x4_s(steps(at + 32, offset, threshold, one), steps(at + 48, offset, threshold, one)),
  );
}

function largestOf16(at: usize): v128 {
  return i8x16.max_u(i8x16.max_u(v128.load(at), v128.load(at, 16)), i8x16.max_u(v128.load(at, 32), v128.load(at, 48)));
}

/** Marks the edges of the pixels from `first` up to `end`, which are in one row. */
function findInRow(pixels: usize, edges: usize, first: i32, end: i32, width: i32): void {
  const threshold = i32x4.splat(THRESHOLD);
  const one = i32x4.splat(1);
  for (let index = first; index < end; index += 16) {
    const at = pixels + (index << 2);
    const largest = i8x16.max_u(i8x16.max_u(largestOf16(at), largestOf16(at + (width << 2))), v128.load(at, 52));
    if (!i32x4.bitmask(i8x16.eq(largest, threshold))) continue;
    const right = edgeBytes(at, 4, threshold, one);
    const found = v128.or(edgeBytes(at, width << 2, threshold, one), i8x16.add(right, right));
    const inRow = i8x16.lt_s(
      i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
      i8x16.splat(i8(min(16, end - index))),
    );
    v128.store(edges + index, v128.bitselect(found, v128.load(edges + index), inRow));
  }
}

/** Moves a pixel `weight` 256ths of the way to another, unless either is text. */
function blend(target: usize, source: usize, weight: u32): void {
  const a = load<u32>(target);
  const b = load<u32>(source);
  if ((a & b) < SMOOTH_ALPHA) return;
  const redBlue = (a & 0xff00ff) * (256 - weight) + (b & 0xff00ff) * weight + 0x800080;
  const green = (a & 0xff00) * (256 - weight) + (b & 0xff00) * weight + 0x8000;
  store<u32>(target, (((redBlue & 0xff00ff00) | (green & 0xff0000)) >> 8) | 0xff000000);
}

/** Which way an edge turns at one end of a run: 1 to the near side, -1 to the far side, 0 neither or a true corner. */
function turn(at: usize, across: i32, crossing: u8, length: i32): i32 {
  const side = i32((load<u8>(at) & crossing) !== 0) - i32((load<u8>(at + across) & crossing) !== 0);
  const beyond = side > 0 ? at - across : at + 2 * across;
  return length > 2 && (load<u8>(beyond) & crossing) !== 0 ? 0 : side;
}

/** Smooths half a run, from its end inwards. */
function smoothEnd(pixel: usize, step: i32, across: i32, side: i32, length: i32): void {
  let target = side > 0 ? pixel : pixel + across;
  const toSource = side * across;
  for (let covered = 1; covered <= length; covered += 2) {
    blend(target, target + toSource, covered === length ? 32 / length : (128 * (length - covered)) / length);
    target += step;
  }
}

function smoothRun(pixels: usize, edges: usize, first: i32, along: i32, across: i32, kind: u8): void {
  let length = 1;
  while (load<u8>(edges + first + length * along) & kind) length++;
  const last = first + (length - 1) * along;
  const crossing = kind ^ (BELOW | RIGHT);
  const opening = turn(edges + first - along, across, crossing, length);
  const closing = turn(edges + last, across, crossing, length);
  if (opening) smoothEnd(pixels + (first << 2), along << 2, across << 2, opening, length);
  if (closing) smoothEnd(pixels + (last << 2), -along << 2, across << 2, closing, length);
}

function smoothRow(pixels: usize, edges: usize, first: i32, end: i32, width: i32): void {
  for (let index = first; index < end; index += 16) {
    const here = v128.load(edges + index);
    if (!v128.any_true(here)) continue;
    const inRow = (1 << min(16, end - index)) - 1;
    let rowStarts = inRow & i8x16.bitmask(i16x8.shl(v128.andnot(here, v128.load(edges + index - 1)), 7));
    let columnStarts = inRow & i8x16.bitmask(i16x8.shl(v128.andnot(here, v128.load(edges + index - width)), 6));
    for (; rowStarts; rowStarts &= rowStarts - 1) smoothRun(pixels, edges, index + ctz(rowStarts), 1, width, BELOW);
    for (; columnStarts; columnStarts &= columnStarts - 1) {
      smoothRun(pixels, edges, index + ctz(columnStarts), width, 1, RIGHT);
    }
  }
}

/**
 * Marks the edges that start in a rectangle, which must leave out the picture's last row and column. `edges` is a byte
 * a pixel, zeroed, with two rows of zeros before and after.
 */
export function findEdges(pixels: usize, edges: usize, width: i32, left: i32, bottom: i32, right: i32, top: i32): void {
  for (let y = bottom; y < top; y++) findInRow(pixels, edges, y * width + left, y * width + right, width);
}

/** Smooths the marked edges that start in a rectangle, wherever they end. */
export function smoothEdges(
  pixels: usize,
  edges: usize,
  width: i32,
  left: i32,
  bottom: i32,
  right: i32,
  top: i32,
): void {
  for (let y = bottom; y < top; y++) smoothRow(pixels, edges, y * width + left, y * width + right, width);
}
