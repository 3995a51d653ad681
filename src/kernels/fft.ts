// A windowed FFT of one real frame, for any size from 16 that is a power of two. Even and odd samples ride as the real
// and imaginary parts of a Stockham FFT of half the size, which needs no reordering and so suits SIMD throughout.

/** Bytes in half a frame. An array of complex numbers is this many bytes of real parts, then the imaginary parts. */
let half: usize = 0;
let twiddles: usize = 0;
let work: usize = 0;
let spare: usize = 0;

export function reserve(bytes: i32): usize {
  return heap.alloc(bytes);
}

/** Sets the size, and tabulates the turns for the last step and then for each pass. */
export function prepare(size: i32): void {
  const count = size / 2;
  half = count * 4;
  work = reserve(size * 4);
  spare = reserve(size * 4);
  twiddles = reserve(size * 4 * (1 + ctz(count)));
  for (let row = 0; row <= ctz(count); row++) {
    for (let index = 0; index < count; index++) {
      const steps = row === 0 ? index : 2 * (index & -(1 << (row - 1)));
      const at = twiddles + 2 * half * row + index * 4;
      store<f32>(at, <f32>Math.cos((Math.PI * steps) / count));
      store<f32>(at + half, <f32>-Math.sin((Math.PI * steps) / count));
    }
  }
}

function loadFrame(samples: usize, window: usize): void {
  for (let at: usize = 0; at < half; at += 16) {
    const first = f32x4.mul(v128.load(samples + 2 * at), v128.load(window + 2 * at));
    const second = f32x4.mul(v128.load(samples + 2 * at, 16), v128.load(window + 2 * at, 16));
    v128.store(work + at, f32x4.shuffle(first, second, 0, 2, 4, 6));
    v128.store(work + half + at, f32x4.shuffle(first, second, 1, 3, 5, 7));
  }
}

function storeRuns(target: usize, sum: v128, turned: v128, run: usize): void {
  if (run >= 16) {
    v128.store(target, sum);
    v128.store(target + run, turned);
  } else if (run === 8) {
    v128.store(target, f32x4.shuffle(sum, turned, 0, 1, 4, 5));
    v128.store(target, f32x4.shuffle(sum, turned, 2, 3, 6, 7), 16);
  } else {
    v128.store(target, f32x4.shuffle(sum, turned, 0, 4, 1, 5));
    v128.store(target, f32x4.shuffle(sum, turned, 2, 6, 3, 7), 16);
  }
}

/** One pass of butterflies, whose sums and differences are stored in alternate runs of `run` bytes. */
function pass(from: usize, to: usize, turns: usize, run: usize): void {
  const imaginary = half;
  const apart = half / 2;
  for (let at: usize = 0; at < apart; at += 16) {
    const aReal = v128.load(from + at);
    const bReal = v128.load(from + at + apart);
    const aImaginary = v128.load(from + imaginary + at);
    const bImaginary = v128.load(from + imaginary + at + apart);
    const cosine = v128.load(turns + at);
    const sine = v128.load(turns + imaginary + at);
    const x = f32x4.sub(aReal, bReal);
    const y = f32x4.sub(aImaginary, bImaginary);
    const target = to + at + (at & ~(run - 1));
    const turnedReal = f32x4.sub(f32x4.mul(x, cosine), f32x4.mul(y, sine));
    const turnedImaginary = f32x4.add(f32x4.mul(x, sine), f32x4.mul(y, cosine));
    inline.always(storeRuns(target, f32x4.add(aReal, bReal), turnedReal, run));
    inline.always(storeRuns(target + imaginary, f32x4.add(aImaginary, bImaginary), turnedImaginary, run));
  }
}

/** Values `at` bytes before the end of a cyclic array, and the three before them. */
function loadMirrored(values: usize, at: usize): v128 {
  const lanes = at ? v128.load(values + half - at - 12) : v128.load32_lane(values, v128.load(values + half - 12), 3);
  return f32x4.shuffle(lanes, lanes, 3, 2, 1, 0);
}

/** Writes the bins below the Nyquist frequency to `bins` as complex numbers, with their sizes' squares and roots. */
export function transform(samples: usize, window: usize, bins: usize, power: usize, roots: usize): void {
  loadFrame(samples, window);
  let from = work;
  let turns = twiddles;
  for (let run: usize = 4; run < half; run <<= 1) {
    const to = work + spare - from;
    turns += 2 * half;
    pass(from, to, turns, run);
    from = to;
  }
  const oneHalf = f32x4.splat(0.5);
  for (let at: usize = 0; at < half; at += 16) {
    const aReal = v128.load(from + at);
    const aImaginary = v128.load(from + half + at);
    const bReal = loadMirrored(from, at);
    const bImaginary = loadMirrored(from + half, at);
    const oddReal = f32x4.add(aImaginary, bImaginary);
    const oddImaginary = f32x4.sub(bReal, aReal);
    const cosine = v128.load(twiddles + at);
    const sine = v128.load(twiddles + half + at);
    const turnedReal = f32x4.sub(f32x4.mul(oddReal, cosine), f32x4.mul(oddImaginary, sine));
    const turnedImaginary = f32x4.add(f32x4.mul(oddReal, sine), f32x4.mul(oddImaginary, cosine));
    const real = f32x4.mul(oneHalf, f32x4.add(f32x4.add(aReal, bReal), turnedReal));
    const imaginary = f32x4.mul(oneHalf, f32x4.add(f32x4.sub(aImaginary, bImaginary), turnedImaginary));
    v128.store(bins + at, real);
    v128.store(bins + half + at, imaginary);
    const square = f32x4.add(f32x4.mul(real, real), f32x4.mul(imaginary, imaginary));
    v128.store(power + at, square);
    v128.store(roots + at, f32x4.sqrt(f32x4.sqrt(square)));
  }
}
