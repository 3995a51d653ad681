import { hexToTriple } from '../../maths/color.js';
import type { Triple } from '../../maths/pinhole.js';
import { lerp } from '../../maths/scalar.js';
import type { Show } from '../show.js';

const LEAST_LUMA_ON_DARK = 0.62;
const LEAST_LUMA_APART = 0.42;

const lumaOf = ([red, green, blue]: Triple): number => 0.2126 * red + 0.7152 * green + 0.0722 * blue;

/** The colour behind the cards where it is flat. It may be keyed out, so nothing translucent is laid over it. */
export function flatGround({ preset, assets, transparent }: Show): Triple | undefined {
  const { color } = preset.stage.background;
  return color && !assets.background && !transparent ? hexToTriple(color) : undefined;
}

export const isLight = (ground?: Triple): boolean => ground !== undefined && lumaOf(ground) > 0.55;

/** The colour, moved towards white or black just far enough to read on the ground, which is dark unless given. */
export function legible(color: Triple, ground?: Triple): Triple {
  const luma = lumaOf(color);
  const groundLuma = ground ? lumaOf(ground) : 0;
  const [pole, wanted] = isLight(ground)
    ? [0, Math.min(luma, groundLuma - LEAST_LUMA_APART - 0.15)]
    : [1, Math.max(luma, LEAST_LUMA_ON_DARK, groundLuma + LEAST_LUMA_APART)];
  const share = wanted === luma ? 0 : Math.min(1, (wanted - luma) / (pole - luma));
  return [lerp(color[0], pole, share), lerp(color[1], pole, share), lerp(color[2], pole, share)];
}
