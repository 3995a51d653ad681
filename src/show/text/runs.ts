const isFlat = (byte: number): boolean => byte === 0 || byte === 255;

/** Packs the alpha of RGBA pixels. Type is mostly bare or solid, so each 0 and 255 is followed by a count. */
export function packRuns(rgba: Uint8Array | Uint8ClampedArray): Uint8Array {
  const runs = new Uint8Array(rgba.length / 2);
  let length = 0;
  for (let at = 3; at < rgba.length; at += 4) {
    const alpha = rgba[at];
    runs[length++] = alpha;
    if (!isFlat(alpha)) continue;
    let count = 1;
    for (; count < 255 && rgba[at + 4] === alpha; at += 4) count++;
    runs[length++] = count;
  }
  return runs.slice(0, length);
}

export function unpackRuns(runs: Uint8Array, pixelCount: number): Uint8Array {
  const alphas = new Uint8Array(pixelCount);
  for (let at = 0, pixel = 0; at < runs.length; ) {
    const alpha = runs[at++];
    if (isFlat(alpha)) {
      const end = pixel + runs[at++];
      if (alpha) alphas.fill(alpha, pixel, end);
      pixel = end;
    } else alphas[pixel++] = alpha;
  }
  return alphas;
}
