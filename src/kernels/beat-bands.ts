// Band powers for four frames at once, one frame to a SIMD lane. A short window over the whole spectrum rides in the
// real part of one FFT, and a long window over the low notes rides in its imaginary part.

const SIZE = 1024;
const SIZE_BITS = 10;
const BINS = SIZE / 2;
const DECIMATION = 4;
const TAPS = 32;

const real = memory.data(SIZE * 16, 16);
const imaginary = memory.data(SIZE * 16, 16);
/** BINS powers of the short window, then BINS of the long one. */
const powers = memory.data(SIZE * 16, 16);
const hann = memory.data(SIZE * 4, 16);
const twiddles = memory.data(BINS * 8, 16);
const reversed = memory.data(SIZE * 4, 16);
const lowPass = memory.data(TAPS * 4, 16);

for (let index = 0; index < SIZE; index++) {
  const angle = (2 * Math.PI * index) / SIZE;
  store<f32>(hann + index * 4, <f32>(0.5 - 0.5 * Math.cos(angle)));
  let mirrored = 0;
  for (let bit = 0; bit < SIZE_BITS; bit++) mirrored |= ((index >> bit) & 1) << (SIZE_BITS - 1 - bit);
  store<i32>(reversed + index * 4, mirrored * 16);
  if (index >= BINS) continue;
  store<f32>(twiddles + index * 8, <f32>Math.cos(angle));
  store<f32>(twiddles + index * 8, <f32>-Math.sin(angle), 4);
}
for (let tap = 0; tap < TAPS; tap++) {
  const offset = tap - (TAPS - 1) / 2.0;
  const taper = 0.5 + 0.5 * Math.cos((2 * Math.PI * offset) / TAPS);
  store<f32>(lowPass + tap * 4, <f32>((taper * Math.sin((Math.PI * offset) / DECIMATION)) / (Math.PI * offset)));
}

export function reserve(bytes: i32): usize {
  return heap.alloc(bytes);
}

/** Keeps the lowest quarter of the spectrum. Reads TAPS samples from each fourth one. */
export function decimate(samples: usize, target: usize, count: i32): void {
  for (let index = 0; index < count; index++) {
    const from = samples + index * DECIMATION * 4;
    let sum = f32x4.splat(0);
    for (let byte = 0; byte < TAPS * 4; byte += 16) {
      sum = f32x4.add(sum, f32x4.mul(v128.load(from + byte), v128.load(lowPass + byte)));
    }
    const low = f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
    store<f32>(target + index * 4, low + f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3));
  }
}

function loadWindows(target: usize, samples: usize, hopBytes: i32): void {
  for (let index = 0; index < SIZE; index++) {
    const from = samples + index * 4;
    let lanes = v128.load32_zero(from);
    lanes = v128.load32_lane(from + hopBytes, lanes, 1);
    lanes = v128.load32_lane(from + hopBytes * 2, lanes, 2);
    lanes = v128.load32_lane(from + hopBytes * 3, lanes, 3);
    v128.store(target + load<i32>(reversed + index * 4), f32x4.mul(lanes, v128.load32_splat(hann + index * 4)));
  }
}

function transform(): void {
  for (let half = 1; half < SIZE; half <<= 1) {
    const twiddleBytes = (BINS / half) * 8;
    for (let start = 0; start < SIZE; start += half * 2) {
      for (let step = 0; step < half; step++) {
        const cosine = v128.load32_splat(twiddles + step * twiddleBytes);
        const sine = v128.load32_splat(twiddles + step * twiddleBytes, 4);
        const a = (start + step) * 16;
        const b = a + half * 16;
        const bReal = v128.load(real + b);
        const bImaginary = v128.load(imaginary + b);
        const turnedReal = f32x4.sub(f32x4.mul(bReal, cosine), f32x4.mul(bImaginary, sine));
        const turnedImaginary = f32x4.add(f32x4.mul(bReal, sine), f32x4.mul(bImaginary, cosine));
        const aReal = v128.load(real + a);
        const aImaginary = v128.load(imaginary + a);
        v128.store(real + a, f32x4.add(aReal, turnedReal));
        v128.store(imaginary + a, f32x4.add(aImaginary, turnedImaginary));
        v128.store(real + b, f32x4.sub(aReal, turnedReal));
        v128.store(imaginary + b, f32x4.sub(aImaginary, turnedImaginary));
      }
    }
  }
}

function squaredLength(x: v128, y: v128): v128 {
  return f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y));
}

function separatePowers(): void {
  for (let bin = 1; bin < BINS; bin++) {
    const aReal = v128.load(real + bin * 16);
    const aImaginary = v128.load(imaginary + bin * 16);
    const bReal = v128.load(real + (SIZE - bin) * 16);
    const bImaginary = v128.load(imaginary + (SIZE - bin) * 16);
    v128.store(powers + bin * 16, squaredLength(f32x4.add(aReal, bReal), f32x4.sub(aImaginary, bImaginary)));
    v128.store(powers + (BINS + bin) * 16, squaredLength(f32x4.sub(aReal, bReal), f32x4.add(aImaginary, bImaginary)));
  }
}

/** Writes four rows of triangular band powers. `corners` holds each band's start, peak and end, in bins. */
export function fourRows(full: usize, low: usize, hop: i32, corners: usize, bandCount: i32, rows: usize): void {
  loadWindows(real, full, hop * 4);
  loadWindows(imaginary, low, (hop / DECIMATION) * 4);
  transform();
  separatePowers();
  for (let band = 0; band < bandCount; band++) {
    const start = load<f32>(corners + band * 12);
    const peak = load<f32>(corners + band * 12, 4);
    const end = load<f32>(corners + band * 12, 8);
    let sum = f32x4.splat(0);
    for (let bin = <i32>start + 1; <f32>bin < end; bin++) {
      const weight = <f32>bin < peak ? (<f32>bin - start) / (peak - start) : (end - <f32>bin) / (end - peak);
      sum = f32x4.add(sum, f32x4.mul(v128.load(powers + bin * 16), f32x4.splat(weight)));
    }
    // A damaged sample (not a number, or absurdly large) counts as silence.
    sum = v128.and(sum, f32x4.lt(sum, f32x4.splat(1e30)));
    v128.store32_lane(rows + band * 4, sum, 0);
    v128.store32_lane(rows + (bandCount + band) * 4, sum, 1);
    v128.store32_lane(rows + (bandCount * 2 + band) * 4, sum, 2);
    v128.store32_lane(rows + (bandCount * 3 + band) * 4, sum, 3);
  }
}
