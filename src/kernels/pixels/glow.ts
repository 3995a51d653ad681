// Bright things bleed into their surroundings. The blur runs on cells of 8 by 8 pixels, a 64th of the picture.

const CELL = 8;
/** Only light above this level in a channel glows. */
const THRESHOLD: u32 = 0xff909090;

function brightPart(at: usize, threshold: v128): v128 {
  const pixels = v128.load(at);
  // Text lowers alpha, and so does not glow.
  return v128.and(i8x16.sub_sat_u(pixels, threshold), i32x4.shr_s(pixels, 31));
}

/** Writes the mean bright light of each cell in a row of cells, as four floats, from every other row of pixels. */
function gatherRow(pixels: usize, cells: usize, width: i32, columns: i32): void {
  const threshold = i32x4.splat(THRESHOLD);
  const scale = f32x4.splat(1.0 / 32);
  for (let column = 0; column < columns; column++) {
    let at = pixels + (min(column * CELL, width - CELL) << 2);
    let sum = i16x8.splat(0);
    for (let row = 0; row < CELL; row += 2) {
      const pair = i8x16.add(brightPart(at, threshold), brightPart(at + 16, threshold));
      sum = i16x8.add(sum, i16x8.add(i16x8.extend_low_i8x16_u(pair), i16x8.extend_high_i8x16_u(pair)));
      at += width << 3;
    }
    const total = i32x4.add(i32x4.extend_low_i16x8_u(sum), i32x4.extend_high_i16x8_u(sum));
    // The small floor keeps the fading tails clear of denormal numbers, which are very slow.
    v128.store(cells + (column << 4), f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(total), scale), scale));
  }
}

/** Drags each of `lines` lines of cells along itself, so that light trails off exponentially. */
function smear(first: usize, count: i32, step: i32, lines: i32, lineStep: i32, keep: f32): void {
  const kept = f32x4.splat(keep);
  for (let index = 1; index < count; index++) {
    let at = first + index * step;
    for (let line = 0; line < lines; line++) {
      const here = v128.load(at);
      v128.store(at, f32x4.add(here, f32x4.mul(f32x4.sub(v128.load(at - step), here), kept)));
      at += lineStep;
    }
  }
}

function blur(cells: usize, columns: i32, rows: i32, keep: f32): void {
  const rowBytes = columns << 4;
  smear(cells, columns, 16, rows, rowBytes, keep);
  smear(cells + rowBytes - 16, columns, -16, rows, rowBytes, keep);
  smear(cells, rows, rowBytes, columns, 16, keep);
  smear(cells + (rows - 1) * rowBytes, rows, -rowBytes, columns, 16, keep);
}

/** Stretches a row of cells to a row of pixels, 8 bits a channel. */
function stretchRow(cells: usize, line: usize, columns: i32, strength: f32): void {
  const gain = f32x4.splat(strength);
  let before = i32x4.trunc_sat_f32x4_s(f32x4.mul(v128.load(cells), gain));
  for (let column = 0; column <= columns; column++) {
    const after = i32x4.trunc_sat_f32x4_s(f32x4.mul(v128.load(cells + (min(column, columns - 1) << 4)), gain));
    const from = i16x8.narrow_i32x4_s(before, before);
    const step = i16x8.sub(i16x8.narrow_i32x4_s(after, after), from);
    const twoSteps = i16x8.shl(step, 1);
    let pair = i16x8.add(i16x8.shl(from, 3), i64x2.replace_lane(step, 0, 0));
    for (let half = 0; half < 2; half++) {
      const next = i16x8.add(pair, twoSteps);
      const bytes = i8x16.narrow_i16x8_u(i16x8.shr_s(pair, 3), i16x8.shr_s(next, 3));
      v128.store(line + (column << 5) + (half << 4) - 16, bytes);
      pair = i16x8.add(next, twoSteps);
    }
    before = after;
  }
}

/** Lightens a row as a screen blend, which never clips, by the glow `eighths` of the way from one line to the next. */
function screenRow(row: usize, upper: usize, lower: usize, width: i32, eighths: i32): void {
  const first = eighths & 1 ? lower : upper;
  const second = eighths & 2 ? lower : upper;
  const third = eighths & 4 ? lower : upper;
  for (let at = 0; at <= (width << 2) - 16; at += 16) {
    const quarter = i8x16.avgr_u(i8x16.avgr_u(v128.load(upper + at), v128.load(first + at)), v128.load(second + at));
    const glow = i8x16.avgr_u(quarter, v128.load(third + at));
    if (!v128.any_true(glow)) continue;
    const pixels = v128.load(row + at);
    const room = v128.not(pixels);
    const low = i16x8.shr_u(i16x8.extmul_low_i8x16_u(glow, room), 8);
    const high = i16x8.shr_u(i16x8.extmul_high_i8x16_u(glow, room), 8);
    v128.store(row + at, i8x16.add_sat_u(pixels, i8x16.narrow_i16x8_u(low, high)));
  }
}

/** `cells` is 16 scratch bytes a cell; `lines` is two rows of pixels, each with 128 bytes to spare. */
export function addGlow(
  pixels: usize,
  cells: usize,
  lines: usize,
  width: i32,
  height: i32,
  strength: f32,
  radius: f32,
): void {
  const columns = (width + CELL - 1) / CELL;
  const rows = (height + CELL - 1) / CELL;
  for (let row = 0; row < rows; row++) {
    gatherRow(pixels + ((min(row * CELL, height - CELL) * width) << 2), cells + ((row * columns) << 4), width, columns);
  }
  const reach = radius / f32(CELL);
  blur(cells, columns, rows, reach / (reach + 1));
  blur(cells, columns, rows, reach / (reach + 3));
  let upper = lines + 16;
  let lower = upper + (width << 2) + 128;
  stretchRow(cells, lower, columns, strength);
  for (let row = 0; row <= rows; row++) {
    const spent = upper;
    upper = lower;
    lower = spent;
    stretchRow(cells + ((min(row, rows - 1) * columns) << 4), lower, columns, strength);
    for (let eighths = 0; eighths < CELL; eighths++) {
      const y = row * CELL - CELL / 2 + eighths;
      if (y >= 0 && y < height) screenRow(pixels + ((y * width) << 2), upper, lower, width, eighths);
    }
  }
}
