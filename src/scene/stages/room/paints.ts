import { hexToTriple } from '../../../maths/color.js';
import type { PaletteRole } from '../../../maths/fields.js';
import type { Triple } from '../../../maths/pinhole.js';

/** A colour that may lean towards one of the palette's, so that the room changes with the section. */
export interface Paint {
  color: Triple;
  role: PaletteRole;
  /** How much of it comes from the palette. */
  share: number;
  /** 0 is lit by the room, and 1 shines by itself. */
  glow: number;
  gloss: number;
}

export function plain(hex: string, gloss = 0.15): Paint {
  return { color: hexToTriple(hex), role: 'surface', share: 0, glow: 0, gloss };
}

/** A palette colour, mixed with `1 - share` of a fixed one. */
export function tinted(role: PaletteRole, share = 1, hex = '#000000'): Paint {
  return { ...plain(hex), role, share };
}

export function shining(paint: Paint, glow = 1): Paint {
  return { ...paint, glow };
}

export function darker(paint: Paint, scale: number): Paint {
  const share = paint.share * scale;
  const weight = share < 1 ? ((1 - paint.share) * scale) / (1 - share) : 0;
  return { ...paint, share, color: [paint.color[0] * weight, paint.color[1] * weight, paint.color[2] * weight] };
}

export const WALNUT = plain('#7a4526', 0.3);
export const OAK = plain('#c48a52', 0.25);
export const CREAM = plain('#f3e3c8');
export const BRASS = plain('#d9a441', 1);
export const INK = plain('#241c24', 0.5);
export const CLAY = plain('#c9653f');
export const LEAVES = [plain('#2f7d4a', 0.4), plain('#49a05a', 0.4), plain('#226343', 0.4)];
export const BULB = shining(plain('#ffe9b8'));
export const BOOKS = [
  tinted('primary'),
  CREAM,
  tinted('secondary'),
  tinted('background', 0.7, '#777777'),
  tinted('highlight', 0.8),
  CLAY,
  tinted('secondary', 0.6),
];
