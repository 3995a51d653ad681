import type { Triple } from './pinhole.js';

/** `#rrggbb` as red, green and blue from 0 to 1, with no change of colour space. */
export function hexToTriple(hex: string): Triple {
  const bits = Number.parseInt(hex.slice(1), 16);
  return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255];
}
