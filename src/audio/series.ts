type Numbers = Float32Array | Int16Array | Int8Array;

/** A typed array that grows at its end. */
export interface Series<Values extends Numbers> {
  append(row: ArrayLike<number>): void;
  values(): Values;
}

export function createSeries<Values extends Numbers>(Type: new (length: number) => Values): Series<Values> {
  let store = new Type(2 ** 16);
  let length = 0;
  return {
    append(row) {
      if (length + row.length > store.length) {
        const larger = new Type(2 * store.length);
        larger.set(store);
        store = larger;
      }
      store.set(row, length);
      length += row.length;
    },
    values: () => store.subarray(0, length) as Values,
  };
}

/** One column of rows that are `width` wide. */
export function column(rows: Numbers, width: number, index: number): Float32Array {
  const values = new Float32Array(rows.length / width);
  for (let row = 0; row < values.length; row++) values[row] = rows[row * width + index];
  return values;
}

/** The value that a share of the values lies below, for each share; 0 when there are no values. */
export function quantiles(values: ArrayLike<number>, ...shares: number[]): number[] {
  const sorted = Float32Array.from(values).sort();
  return shares.map((share) => sorted[Math.round(share * (sorted.length - 1))] ?? 0);
}

/** The mean from `from` up to `to`, of what lies within the array; 0 when nothing does. */
export function meanOf(values: ArrayLike<number>, from = 0, to = values.length): number {
  const first = Math.max(0, from);
  const end = Math.min(values.length, to);
  let sum = 0;
  for (let at = first; at < end; at++) sum += values[at];
  return end > first ? sum / (end - first) : 0;
}

export function decibels(power: number): number {
  return (10 / Math.LN10) * Math.log(power + 1e-16);
}
