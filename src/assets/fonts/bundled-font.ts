import { createRequire } from 'node:module';
import { GlobalFonts } from '@napi-rs/canvas';

export type FontWeight = 'regular' | 'heavy';

const FACES: Record<FontWeight, { file: string; cssWeight: number }> = {
  regular: { file: '500Medium/Geologica_500Medium.ttf', cssWeight: 500 },
  heavy: { file: '800ExtraBold/Geologica_800ExtraBold.ttf', cssWeight: 800 },
};
/** A name that no system installs, so that another copy of Geologica is never drawn instead. */
const FAMILY = 'Swagmusic Geologica';
/** The system would otherwise take the first family in the alphabet that has these scripts. */
const FALLBACKS = ['Noto Sans Arabic', 'Noto Sans Hebrew'];
const registered = new Set<FontWeight>();

/**
 * A value for a canvas's `font` that draws Latin, Greek and Cyrillic alike on every machine, even one without fonts.
 * `firstFamily` is tried before it. What both lack comes from the system's fonts.
 */
export function bundledFont(pixels: number, weight: FontWeight = 'regular', firstFamily?: string): string {
  const { file, cssWeight } = FACES[weight];
  if (!registered.has(weight)) {
    const path = createRequire(import.meta.url).resolve(`@expo-google-fonts/geologica/${file}`);
    GlobalFonts.registerFromPath(path, FAMILY, { weight: cssWeight });
    registered.add(weight);
  }
  return `${cssWeight} ${pixels}px ${[firstFamily ?? FAMILY, FAMILY, ...FALLBACKS].map((family) => `"${family}"`).join(', ')}`;
}
