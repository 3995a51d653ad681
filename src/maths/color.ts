import type { Triple } from './pinhole.js';
import { lerp } from './scalar.js';

/** `#rrggbb` as red, green and blue from 0 to 1, with no change of colour space. */
export function hexToTriple(hex: string): Triple {
  const bits = Number.parseInt(hex.slice(1), 16);
  return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255];
}

export function mixColors(from: Triple, to: Triple, share: number): Triple {
  return [lerp(from[0], to[0], share), lerp(from[1], to[1], share), lerp(from[2], to[2], share)];
}

export function scaleColor([red, green, blue]: Triple, scale: number): Triple {
  return [red * scale, green * scale, blue * scale];
}
