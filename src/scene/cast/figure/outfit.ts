import type { Paint } from '../../../maths/fields.js';
import type { CastSettings, Outfit } from '../../../show/settings/cast.js';

const [MATT, GLOSSY, GLOWING] = [0, 1, -1];

export const FINISHES = {
  helmet: GLOSSY,
  jacket: MATT,
  stripe: MATT,
  sleeves: MATT,
  trousers: MATT,
  trim: MATT,
  left: MATT,
  right: MATT,
  soles: MATT,
  lights: GLOWING,
  visor: GLOSSY,
} as const;

export type Swatch = keyof typeof FINISHES;
export const SWATCHES = Object.keys(FINISHES) as Swatch[];

/** What a dancer wears. Dancer 0 is the lead. */
export function outfitOf(cast: CastSettings, dancer: number): Outfit & Record<Swatch, Paint> {
  return { ...(dancer === 0 ? cast.lead : cast.backing), visor: '#0d0b1e' };
}
