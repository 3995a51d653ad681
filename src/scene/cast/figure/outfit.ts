import type { Paint } from '../../../maths/fields.js';
import type { CastSettings, Outfit } from '../../../show/settings/cast.js';

/** How each swatch takes the light: from 0, matt, to 1, glossy; -1 shines by itself. */
export const FINISHES = {
  helmet: 1,
  jacket: 0.3,
  stripe: 0.3,
  sleeves: 0.1,
  trousers: 0.05,
  trim: 0.15,
  left: 0.35,
  right: 0.35,
  soles: 0.2,
  lights: -1,
  visor: 1,
} as const;

export type Swatch = keyof typeof FINISHES;
export const SWATCHES = Object.keys(FINISHES) as Swatch[];

/** What a dancer wears. Dancer 0 is the lead. */
export function outfitOf(cast: CastSettings, dancer: number): Outfit & Record<Swatch, Paint> {
  return { ...(dancer === 0 ? cast.lead : cast.backing), visor: '#0d0b1e' };
}
