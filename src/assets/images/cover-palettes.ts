import { clamp, wrap } from '../../maths/scalar.js';
import type { Bitmap } from '../../show/models/bitmap.js';
import type { Palette } from '../../show/settings/palette.js';

const HUE_STEP_DEGREES = 10;
const LEAST_DEGREES_APART = 45;
/** A cover without any colour gets steel blue. */
const GREY_HUE_DEGREES = 210;

const degreesApart = (a: number, b: number): number => Math.abs(wrap(a - b + 180, 360) - 180);

/** Up to three hues that stand well apart, the strongest first. Vivid pixels count for far more than dull ones. */
function huesOf({ data }: Bitmap): number[] {
  const weights = new Float64Array(360 / HUE_STEP_DEGREES);
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue, alpha] = data.subarray(at, at + 4);
    const most = Math.max(red, green, blue);
    const chroma = most - Math.min(red, green, blue);
    if (chroma < 8) continue;
    const sixths =
      most === red ? (green - blue) / chroma : most === green ? 2 + (blue - red) / chroma : 4 + (red - green) / chroma;
    const bin = Math.round((sixths * 60) / HUE_STEP_DEGREES);
    for (const step of [-1, 0, 1]) weights[wrap(bin + step, weights.length)] += alpha * chroma ** 2 * (step ? 0.5 : 1);
  }
  const least = Math.max(...weights) * 0.04;
  const ranked = [...weights.keys()].filter((bin) => weights[bin] > least).sort((a, b) => weights[b] - weights[a]);
  const hues: number[] = [];
  for (const hue of ranked.map((bin) => bin * HUE_STEP_DEGREES)) {
    if (hues.length < 3 && hues.every((other) => degreesApart(hue, other) >= LEAST_DEGREES_APART)) hues.push(hue);
  }
  return hues;
}

function hexOf(hue: number, saturation: number, value: number): string {
  const channels = [5, 3, 1].map((offset) => {
    const turn = wrap(offset + hue / 60, 6);
    return Math.round(255 * value * (1 - saturation * clamp(Math.min(turn, 4 - turn))));
  });
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** Pure blue is too dark to be a light, so hues near it are paler. */
const lightOf = (hue: number): string => hexOf(hue, 0.58 + 0.22 * clamp(degreesApart(hue, 245) / 60), 1);

/** Dark orange and yellow are mud: their shadows lean to wine, and those of lime and green to teal. */
function shadowHue(hue: number): number {
  const turned = wrap(hue + 20, 360) - 20;
  if (turned < 70) return 335 + turned * 0.1;
  return turned < 165 ? 172 : turned;
}

function paletteOf(main: number, answer: number): Palette {
  const shadow = shadowHue(main);
  return {
    background: hexOf(shadow + 8, 0.86, degreesApart(shadow, 180) < 25 ? 0.12 : 0.16),
    surface: hexOf(
      shadow,
      0.84,
      0.36 + 0.2 * clamp(degreesApart(shadow, 170) / 70) * clamp(degreesApart(shadow, 350) / 60, 0.5),
    ),
    primary: lightOf(main),
    secondary: lightOf(answer),
    highlight: hexOf(answer, 0.16, 1),
  };
}

/** Four palettes, the most like the cover first. Only hues are taken from it, so a drab cover gives vivid lights too. */
export function coverPalettes(cover: Bitmap): Palette[] {
  const [first = GREY_HUE_DEGREES, second = wrap(first + 165, 360), found] = huesOf(cover);
  const third = found ?? [first + 50, first - 50].sort((a, b) => degreesApart(b, second) - degreesApart(a, second))[0];
  return [paletteOf(first, second), paletteOf(second, first), paletteOf(third, first), paletteOf(first, third)];
}
