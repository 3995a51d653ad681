import { InputError } from '../../errors.js';
import { hash } from '../../maths/random.js';
import type { Bitmap } from '../../show/models/bitmap.js';

/** Where each field starts in a vertex, after its position. A zero normal is unknown. Textures count from 1. */
export const [NORMAL, COLOR, UV, TEXTURE, STRIDE] = [3, 6, 10, 12, 13];

export const MAX_TRIANGLES = 3_000_000;

/** Triangles as a file holds them. */
export interface Patch {
  triangles: number;
  /** Writes what the file knows of one corner over a white vertex. Every three corners make a triangle. */
  read(corner: number, vertex: Float32Array): void;
  loadTexture?: () => Promise<Bitmap>;
}

/** Indexed triangles over interleaved vertices. */
export interface Soup {
  vertices: Float32Array;
  indices: Uint32Array;
}

export function checkTriangleCount(count: number, source: string): void {
  if (count <= MAX_TRIANGLES) return;
  throw new InputError(`${source} has over ${MAX_TRIANGLES.toLocaleString('en')} triangles. Simplify it first.`);
}

/** Collects corners, and keeps equal vertices only once. */
export function createWelder(): { add(vertex: Float32Array): void; finish(): Soup } {
  let vertices = new Float32Array(256 * STRIDE);
  let bits = new Int32Array(vertices.buffer);
  let slots = new Int32Array(512).fill(-1);
  let count = 0;
  const indices: number[] = [];
  const slotOf = (vertex: number): number => {
    const start = vertex * STRIDE;
    let mixed = 0;
    for (let field = 0; field < STRIDE; field++) mixed = hash(mixed, bits[start + field]);
    for (let slot = mixed & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      if (slots[slot] < 0) return slot;
      let field = 0;
      while (field < STRIDE && bits[start + field] === bits[slots[slot] * STRIDE + field]) field++;
      if (field === STRIDE) return slot;
    }
  };
  const grow = (): void => {
    const full = vertices;
    vertices = new Float32Array(full.length * 2);
    vertices.set(full);
    bits = new Int32Array(vertices.buffer);
    slots = new Int32Array(slots.length * 2).fill(-1);
    for (let vertex = 0; vertex < count; vertex++) slots[slotOf(vertex)] = vertex;
  };
  return {
    add(vertex) {
      if (count * STRIDE === vertices.length) grow();
      // Adding zero makes -0 and 0 the same bits.
      for (let field = 0; field < STRIDE; field++) vertices[count * STRIDE + field] = vertex[field] + 0;
      const slot = slotOf(count);
      if (slots[slot] < 0) slots[slot] = count++;
      indices.push(slots[slot]);
    },
    finish: () => ({ vertices: vertices.slice(0, count * STRIDE), indices: Uint32Array.from(indices) }),
  };
}

export function vertexOf({ vertices }: Soup, index: number): Float32Array {
  return vertices.subarray(index * STRIDE, (index + 1) * STRIDE);
}
