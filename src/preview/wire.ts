const ARRAYS = {
  Uint8Array,
  Uint8ClampedArray,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
};
const LENGTH_BYTES = 4;

interface Stand {
  $array?: [type: keyof typeof ARRAYS, start: number, end: number];
  $number?: string;
}

/** Plain data as the length of its JSON, the JSON, and then the bytes of its typed arrays. */
export function toWire(data: unknown): Uint8Array[] {
  const blobs: Uint8Array[] = [];
  let end = 0;
  const text = JSON.stringify(data, function (this: Record<string, unknown>, key, value) {
    // A Buffer has already been turned into a list by its `toJSON`.
    const original = this[key];
    if (typeof original === 'number' && !Number.isFinite(original)) return { $number: String(original) };
    if (!ArrayBuffer.isView(original)) return value;
    blobs.push(new Uint8Array(original.buffer, original.byteOffset, original.byteLength));
    end += original.byteLength;
    return { $array: [(original as Uint8Array)[Symbol.toStringTag], end - original.byteLength, end] };
  });
  const json = new TextEncoder().encode(text);
  return [new Uint8Array(Uint32Array.of(json.length).buffer), json, ...blobs];
}

export function fromWire<T>(bytes: ArrayBuffer): T {
  const [length] = new Uint32Array(bytes, 0, 1);
  const blobsAt = LENGTH_BYTES + length;
  return JSON.parse(new TextDecoder().decode(bytes.slice(LENGTH_BYTES, blobsAt)), (_key, value: Stand | null) => {
    if (value?.$number) return Number(value.$number);
    if (!value?.$array) return value;
    const [type, start, end] = value.$array;
    return new ARRAYS[type](bytes.slice(blobsAt + start, blobsAt + end));
  });
}
