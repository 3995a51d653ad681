import { afterAll } from 'vitest';
import { loadPreset } from '../../src/assets/preset-file.js';
import { createStudio } from '../../src/jobs/studio.js';
import { hashOf } from '../../src/system/cache.js';
import { PLAIN_SAFE_AREA } from '../../src/video/targets.js';
import { syntheticScore } from './synthetic-score.js';

/** A Show without audio. `preset` is a name, a path or fields; anything else replaces that part of the Show. */
export async function syntheticShow({ preset = 'swag', set = [], assets = {}, ...rest } = {}) {
  return {
    score: syntheticScore(),
    preset: (await loadPreset({ preset, set })).preset,
    seed: 1,
    assets: { characters: [], ...assets },
    width: 320,
    height: 180,
    safeArea: PLAIN_SAFE_AREA,
    transparent: false,
    ...rest,
  };
}

const keys = new WeakMap();
const studio = createStudio(1);
afterAll(() => studio.close());

/** Draws a Show on real GL, with the built code. A GL error rejects. `pixel(x, y)` gives red, green, blue and alpha. */
export async function drawShow(show, seconds, quality = 'standard') {
  if (!keys.has(show)) keys.set(show, hashOf(show));
  const data = await studio.drawStill({ key: keys.get(show) + quality, show, quality }, seconds);
  const { width, height } = show;
  return { width, height, data, pixel: (x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)] };
}
