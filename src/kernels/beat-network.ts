// One layer of the beat network: a convolution along time over rows of channels.

export function reserve(bytes: i32): usize {
  return heap.alloc(bytes);
}

function put(at: usize, sum: v128, floor: v128, adds: bool): void {
  const value = f32x4.pmax(sum, floor);
  v128.store(at, adds ? f32x4.add(v128.load(at), value) : value);
}

/**
 * With a `dilation`, each frame also reads the rows that far before and after it, so `source` needs that much padding.
 * `weights` are ordered by tap, input and output, and end with a row of biases.
 * Works on two frames and sixteen outputs at a time, which just fits the registers: both counts must divide evenly.
 */
export function convolve(
  source: usize,
  target: usize,
  weights: usize,
  frameCount: i32,
  inputs: i32,
  outputs: i32,
  dilation: i32,
  rectifies: bool,
  adds: bool,
): void {
  const inputBytes = inputs * 4;
  const outputBytes = outputs * 4;
  const reach = dilation > 0 ? 1 : 0;
  const biases = weights + (2 * reach + 1) * inputs * outputBytes;
  const floor = f32x4.splat(rectifies ? 0 : -Infinity);
  for (let frame = 0; frame < frameCount; frame += 2) {
    for (let column = 0; column < outputBytes; column += 64) {
      let a0 = v128.load(biases + column);
      let a1 = v128.load(biases + column, 16);
      let a2 = v128.load(biases + column, 32);
      let a3 = v128.load(biases + column, 48);
      let b0 = a0;
      let b1 = a1;
      let b2 = a2;
      let b3 = a3;
      let row = weights + column;
      for (let tap = -reach; tap <= reach; tap++) {
        let from = source + (frame + tap * dilation) * inputBytes;
        const end = from + inputBytes;
        do {
          const a = v128.load32_splat(from);
          const b = v128.load32_splat(from + inputBytes);
          const w0 = v128.load(row);
          a0 = f32x4.add(a0, f32x4.mul(a, w0));
          b0 = f32x4.add(b0, f32x4.mul(b, w0));
          const w1 = v128.load(row, 16);
          a1 = f32x4.add(a1, f32x4.mul(a, w1));
          b1 = f32x4.add(b1, f32x4.mul(b, w1));
          const w2 = v128.load(row, 32);
          a2 = f32x4.add(a2, f32x4.mul(a, w2));
          b2 = f32x4.add(b2, f32x4.mul(b, w2));
          const w3 = v128.load(row, 48);
          a3 = f32x4.add(a3, f32x4.mul(a, w3));
          b3 = f32x4.add(b3, f32x4.mul(b, w3));
          row += outputBytes;
          from += 4;
        } while (from < end);
      }
      const at = target + frame * outputBytes + column;
      put(at, a0, floor, adds);
      put(at + 16, a1, floor, adds);
      put(at + 32, a2, floor, adds);
      put(at + 48, a3, floor, adds);
      put(at + outputBytes, b0, floor, adds);
      put(at + outputBytes + 16, b1, floor, adds);
      put(at + outputBytes + 32, b2, floor, adds);
      put(at + outputBytes + 48, b3, floor, adds);
    }
  }
}
