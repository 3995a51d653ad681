import { afterAll, describe, expect, test, vi } from 'vitest';
import { createStudio } from '../../src/jobs/studio.js';
import { compareFrames } from '../../src/snapshot/compare.js';
import { hashOf } from '../../src/system/cache.js';
import { syntheticShow } from '../support/show.js';

const IN_THE_DROP_SECONDS = 36.2;
const studios = { llvmpipe: createStudio(1), lavapipe: createStudio(1) };
afterAll(() => Promise.all(Object.values(studios).map((studio) => studio.close())));

async function draw(backend, options) {
  vi.stubEnv('SWAGMUSIC_GL', backend);
  expect(await studios[backend].identity()).toBe(backend);
  const show = await syntheticShow(options);
  const data = await studios[backend].drawStill(
    { key: hashOf(options), show, quality: 'standard' },
    IN_THE_DROP_SECONDS,
  );
  return { width: show.width, height: show.height, data };
}

/** A lone dancer, far from a still camera, whose left wrist is at some height. */
const reaching = (centimetres) => ({
  extends: 'swag',
  camera: { mode: 'keyframes', keyframes: [{ at: 0, position: [0, 1.4, 6], lookAt: [0, 1, 0] }] },
  dance: {
    crew: { size: 1 },
    moves: ['reach'],
    customMoves: { reach: { leftArm: [{ at: [52, centimetres, 8], touch: true }], rightArm: ['hip'] } },
  },
});

describe.runIf(process.platform === 'linux').each([
  { width: 640, height: 360 },
  { width: 1920, height: 1080 },
])('the default tolerance at $width x $height', (size) => {
  test('passes another back end, and fails another seed', async () => {
    const golden = await draw('llvmpipe', size);
    const elsewhere = await draw('lavapipe', size);
    expect(compareFrames(golden, elsewhere, { threshold: 0, tolerance: 0 }).matches).toBe(false);
    expect(compareFrames(golden, elsewhere).matches).toBe(true);
    expect(compareFrames(golden, await draw('llvmpipe', { ...size, seed: 2 })).matches).toBe(false);
  });

  test('fails when one hand moves by 5 cm', async () => {
    const golden = await draw('llvmpipe', { ...size, preset: reaching(0) });
    const moved = await draw('llvmpipe', { ...size, preset: reaching(5) });
    const diff = new Uint8Array(golden.data.length);
    expect(compareFrames(golden, moved, {}, diff).matches).toBe(false);
    const redCount = new Uint32Array(diff.buffer).filter((pixel) => pixel === 0xff0000ff).length;
    // So little of the frame changes that a share of all its pixels would let it pass.
    expect(redCount / (size.width * size.height)).toBeLessThan(0.003);
  });
});
