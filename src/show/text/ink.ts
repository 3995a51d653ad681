import { hexToTriple } from '../../maths/color.js';
import type { Triple } from '../../maths/pinhole.js';
import { lerp } from '../../maths/scalar.js';
import type { Box } from '../models/text-art.js';
import type { Show } from '../show.js';

const LEAST_LUMA_ON_DARK = 0.62;
const LEAST_LUMA_APART = 0.5;
const SAMPLES_ACROSS = 16;

const lumaOf = ([red, green, blue]: Triple): number => 0.2126 * red + 0.7152 * green + 0.0722 * blue;

/** The background where it is one colour. It may be keyed out, so nothing translucent is laid over it. */
export function flatGround({ preset, assets, transparent }: Show): Triple | undefined {
  const { color } = preset.stage.background;
  return color && !assets.background && !transparent ? hexToTriple(color) : undefined;
}

/** The mean colour of the background image within a box. */
export function imageGround({ assets: { background }, transparent }: Show, box: Box): Triple | undefined {
  if (!background || transparent) return undefined;
  const mean = [0, 0, 0];
  for (let sample = 0; sample < SAMPLES_ACROSS ** 2; sample++) {
    const x = box.x + Math.floor((box.width * (sample % SAMPLES_ACROSS)) / SAMPLES_ACROSS);
    const y = box.y + Math.floor((box.height * Math.floor(sample / SAMPLES_ACROSS)) / SAMPLES_ACROSS);
    const pixel = background.data.subarray((y * background.width + x) * 4);
    for (const channel of [0, 1, 2]) mean[channel] += (pixel[channel] * pixel[3]) / (255 * SAMPLES_ACROSS) ** 2;
  }
  return [mean[0], mean[1], mean[2]];
}

export const isLight = (ground?: Triple): boolean => ground !== undefined && lumaOf(ground) > 0.6;

/** The colour, moved towards white or black just far enough to read on the ground, which is dark unless given. */
export function legible(color: Triple, ground?: Triple): Triple {
  const luma = lumaOf(color);
  const groundLuma = ground ? lumaOf(ground) : 0;
  const [pole, wanted] = isLight(ground)
    ? [0, Math.min(luma, groundLuma - LEAST_LUMA_APART)]
    : [1, Math.max(luma, LEAST_LUMA_ON_DARK, groundLuma + LEAST_LUMA_APART)];
  const share = wanted === luma ? 0 : Math.min(1, (wanted - luma) / (pole - luma));
  return [lerp(color[0], pole, share), lerp(color[1], pole, share), lerp(color[2], pole, share)];
}
