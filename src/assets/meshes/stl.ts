import { InputError } from '../../errors.js';
import type { Patch } from './soup.js';
import { checkTriangleCount } from './soup.js';

const [HEADER_BYTES, FACET_BYTES, VECTOR_BYTES] = [84, 50, 12];

function readText(text: string, source: string): Patch {
  const numbers: number[] = [];
  for (const [line, x, y, z] of text.matchAll(/\bvertex[ \t]+(\S+)[ \t]+(\S+)[ \t]+(\S+)/gi)) {
    const point = [x, y, z].map(Number);
    if (!point.every(Number.isFinite))
      throw new InputError(`${source} is damaged at ${JSON.stringify(line.slice(0, 60))}. Export it again.`);
    checkTriangleCount(numbers.push(...point) / 9, source);
  }
  if (numbers.length % 9 !== 0 || !/endsolid/i.test(text.slice(-1024)))
    throw new InputError(`${source} is cut short, or lacks a vertex. Download or export it again.`);
  return {
    triangles: numbers.length / 9,
    read(corner, vertex) {
      for (let axis = 0; axis < 3; axis++) vertex[axis] = numbers[corner * 3 + axis];
    },
  };
}

/** Reads binary or text STL. Its facet normals are ignored, since they would make every curve look faceted. */
export function readStl(bytes: Buffer, source: string): Patch[] {
  // A binary file may start with "solid" too, but only a binary file has a zero in its triangle count.
  if (!bytes.subarray(HEADER_BYTES - 4, HEADER_BYTES).includes(0)) {
    const text = new TextDecoder().decode(bytes);
    if (/^\s*solid/i.test(text)) return [readText(text, source)];
    throw new InputError(`${source} is not an STL file. Export it again as binary STL.`);
  }
  const triangles = bytes.length < HEADER_BYTES ? 1 : bytes.readUInt32LE(HEADER_BYTES - 4);
  if (bytes.length < HEADER_BYTES + triangles * FACET_BYTES)
    throw new InputError(`${source} is cut short, or is not an STL file. Download or export it again.`);
  const read: Patch['read'] = (corner, vertex) => {
    const start = HEADER_BYTES + Math.floor(corner / 3) * FACET_BYTES + (1 + (corner % 3)) * VECTOR_BYTES;
    for (let axis = 0; axis < 3; axis++) vertex[axis] = bytes.readFloatLE(start + 4 * axis);
  };
  return [{ triangles, read }];
}
