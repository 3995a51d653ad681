import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import type { Placement, Stamp } from '../../show/models/text-art.js';
import { packRuns } from '../../show/text/runs.js';
import { bundledFont, type FontWeight } from '../fonts/bundled-font.js';
import { createGlyphCheck } from '../fonts/missing-glyphs.js';

/** Text of one direction without spaces, which is shaped as a whole. */
export interface Run {
  text: string;
  rightToLeft: boolean;
}

/** In ems. `left` and `right` bound the ink, from the start of the advance. */
export type Extent = Record<'advance' | 'left' | 'right' | 'ascent' | 'descent', number>;

export interface Typeface {
  firstMissing(text: string): string | undefined;
  measure(run: Run): Extent;
  /** Rasterises the run, unless it has been at this size. The place is from its origin on the baseline. */
  stamp(run: Run, pixels: number): Placement & { colored: boolean };
}

const MEASURING_PIXELS = 200;
/** Heavy type looks better a little tight. Other scripts join their letters or fill a grid, and are left alone. */
const HEAVY_TRACKING_EMS = -0.018;
const TRACKED = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}!-@]+$/u;

/** Han characters have other forms in each language, and the machine's own language must not choose among them. */
export function languageOf(text: string): string {
  if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text)) return 'ja';
  if (/\p{sc=Hangul}/u.test(text)) return 'ko';
  return /\p{sc=Han}/u.test(text) ? 'zh-Hans' : 'en';
}

function remembered<T>(results: Map<string, T>, key: string, make: () => T): T {
  const result = results.get(key) ?? make();
  results.set(key, result);
  return result;
}

function hasColor(rgba: Uint8ClampedArray): boolean {
  for (let at = 0; at < rgba.length; at += 4) {
    if (rgba[at + 3] > 127 && Math.min(rgba[at], rgba[at + 1], rgba[at + 2]) < 240) return true;
  }
  return false;
}

/** What it rasterises is added to `stamps`. */
export function createTypeface(weight: FontWeight, language: string, stamps: Stamp[], userFamily?: string): Typeface {
  function createPen(pixels: number, width = 1, height = 1): SKRSContext2D {
    const font = bundledFont(pixels, weight, userFamily);
    const style = { lang: language, font, textRendering: 'geometricPrecision', textAlign: 'left', fillStyle: '#fff' };
    return Object.assign(createCanvas(width, height).getContext('2d'), style);
  }
  function readied(pen: SKRSContext2D, { text, rightToLeft }: Run, pixels: number): SKRSContext2D {
    const tracked = weight === 'heavy' && !userFamily && TRACKED.test(text);
    pen.letterSpacing = `${tracked ? HEAVY_TRACKING_EMS * pixels : 0}px`;
    pen.direction = rightToLeft ? 'rtl' : 'ltr';
    return pen;
  }
  const ruler = createPen(MEASURING_PIXELS);
  const extents = new Map<string, Extent>();
  const stamped = new Map<string, ReturnType<Typeface['stamp']>>();

  const measure = (run: Run): Extent =>
    remembered(extents, `${run.rightToLeft} ${run.text}`, () => {
      const metrics = readied(ruler, run, MEASURING_PIXELS).measureText(run.text);
      return {
        advance: metrics.width / MEASURING_PIXELS,
        left: -metrics.actualBoundingBoxLeft / MEASURING_PIXELS,
        right: metrics.actualBoundingBoxRight / MEASURING_PIXELS,
        ascent: metrics.actualBoundingBoxAscent / MEASURING_PIXELS,
        descent: metrics.actualBoundingBoxDescent / MEASURING_PIXELS,
      };
    });

  function rasterise(run: Run, pixels: number): ReturnType<Typeface['stamp']> {
    const { left, right, ascent, descent } = measure(run);
    const [x, y] = [Math.floor(left * pixels) - 1, Math.floor(-ascent * pixels) - 1];
    const [width, height] = [Math.ceil(right * pixels) + 1 - x, Math.ceil(descent * pixels) + 1 - y];
    const pen = readied(createPen(pixels, width, height), run, pixels);
    pen.fillText(run.text, -x, -y);
    const { data } = pen.getImageData(0, 0, width, height);
    const colored = hasColor(data);
    stamps.push(colored ? { width, height, data: new Uint8Array(data) } : { width, height, runs: packRuns(data) });
    return { stamp: stamps.length - 1, x, y, colored };
  }

  return {
    firstMissing: createGlyphCheck(createPen(MEASURING_PIXELS)),
    measure,
    stamp: (run, pixels) =>
      remembered(stamped, `${pixels} ${run.rightToLeft} ${run.text}`, () => rasterise(run, pixels)),
  };
}
