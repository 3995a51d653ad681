import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wholePicture } from '../../src/scene/coverage.js';
import { createFinisher } from '../../src/scene/finisher.js';
import { createPixelWorkspace } from '../../src/scene/pixel-kernel.js';
import { kernelModule } from '../../src/system/package-files.js';

const kernel = kernelModule('pixels');

/** `colorAt` takes GL's coordinates, with y from the bottom. */
function painted(width, height, colorAt) {
  const workspace = createPixelWorkspace(kernel, { width, height });
  const finisher = {
    ...createFinisher(workspace),
    pixels: workspace.picture.data,
    whole: [wholePicture(workspace.picture)],
  };
  for (let index = 0; index < width * height; index++)
    finisher.pixels.set(colorAt(index % width, Math.floor(index / width)), index * 4);
  return finisher;
}
const grey = (level, alpha = 255) => [level, level, level, alpha];
const reds = ({ pixels }) => pixels.filter((_, index) => index % 4 === 0);

test('any even size converts to BT.709 within a level of the formula, top row first', () => {
  const side = fc.integer({ min: 8, max: 30 }).map((half) => 2 * half);
  fc.assert(
    fc.property(side, side, fc.nat(999), (width, height, salt) => {
      const colorAt = (x, y) => [...[37, 101, 211].map((step) => ((x >> 1) * step + (y >> 1) * salt) % 256), 255];
      const planes = painted(width, height, colorAt).output('yuv420p', false);
      const errors = [...Array(width * height).keys()].flatMap((index) => {
        const [x, y] = [index % width, Math.floor(index / width)];
        const [red, green, blue] = colorAt(x, height - 1 - y).map((level) => level / 255);
        const luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        const chroma = width * height + (y >> 1) * (width / 2) + (x >> 1);
        return [
          planes[index] - (16 + 219 * luma),
          planes[chroma] - (128 + (224 * (blue - luma)) / 1.8556),
          planes[chroma + (width * height) / 4] - (128 + (224 * (red - luma)) / 1.5748),
        ];
      });
      return errors.every((error) => Math.abs(error) < 0.6);
    }),
    { numRuns: 20 },
  );
});

test.each([0.07, 0.3, -0.6, 2.5, -9])('a stepped edge of slope %f comes out close to its true coverage', (slope) => {
  const inside = (x, y) => y - 32 > slope * (x - 32);
  const offsets = [...Array(64).keys()].map((at) => [((at % 8) + 0.5) / 8, ((at >> 3) + 0.5) / 8]);
  const truth = reds(
    painted(64, 64, (x, y) => grey((255 * offsets.filter(([u, v]) => inside(x + u, y + v)).length) / 64)),
  );
  const finisher = painted(64, 64, (x, y) => grey(inside(x + 0.5, y + 0.5) ? 255 : 0));
  const error = () => reds(finisher).reduce((sum, level, index) => sum + (level - truth[index]) ** 2, 0);
  const before = error();
  finisher.smoothEdges(finisher.whole);
  expect(error()).toBeLessThan(before / 3);
});

test('level rectangles and pixels marked as crisp are left alone', () => {
  for (const colorAt of [
    (x, y) => grey(x > 9 && x < 30 && y > 5 && y < 20 ? 255 : 0),
    (x, y) => (y > x / 3 ? grey(255, 0) : grey(0)),
  ]) {
    const finisher = painted(40, 30, colorAt);
    const before = finisher.pixels.slice();
    finisher.smoothEdges(finisher.whole);
    expect(finisher.pixels).toEqual(before);
  }
});

test('glow spreads evenly from what is bright, and from nothing else', () => {
  const spot = (level) =>
    painted(320, 320, (x, y) => grey(Math.max(Math.abs(x - 159.5), Math.abs(y - 159.5)) < 24 ? level : 0));
  const [bright, dim] = [spot(255), spot(120)];
  for (const finisher of [bright, dim]) finisher.addGlow(1);
  const around = (finisher) =>
    [
      [190, 160],
      [129, 160],
      [160, 190],
      [160, 129],
    ].map(([x, y]) => finisher.pixels[(y * 320 + x) * 4]);
  expect(Math.min(...around(bright))).toBeGreaterThan(8);
  expect(Math.max(...around(bright)) - Math.min(...around(bright))).toBeLessThanOrEqual(4);
  expect([...around(dim), bright.pixels[0]]).toEqual([0, 0, 0, 0, 0]);
});

test('alpha comes out straight, so that edges have no dark fringe', () => {
  const finisher = painted(16, 16, () => [64, 32, 0, 64]);
  expect([...finisher.output('rgba', true).subarray(0, 4)]).toEqual([255, 128, 0, 64]);
  expect([...finisher.output('rgba', false).subarray(0, 4)]).toEqual([64, 32, 0, 255]);
});

test('a wash is whole over its core, half way at half its reach, and leaves the marks in alpha', () => {
  const wash = {
    core: { x: 0, y: 0, width: 10, height: 4 },
    solidPixels: 0,
    reachPixels: 21,
    color: [0, 0, 0],
    opacity: 0.5,
  };
  const [opaque, clear] = [painted(50, 40, () => grey(200, 254)), painted(50, 40, () => grey(0, 0))];
  opaque.wash(wash, false);
  clear.wash({ ...wash, color: [1, 1, 1], opacity: 1 }, true);
  const topRow = ({ pixels }, x) => [...pixels.subarray((39 * 50 + x) * 4, (39 * 50 + x + 1) * 4)];
  expect([5, 20, 31].map((x) => topRow(opaque, x))).toEqual([grey(100, 254), grey(150, 254), grey(200, 254)]);
  expect([5, 31].map((x) => topRow(clear, x))).toEqual([grey(255), grey(0, 0)]);
  expect(opaque.pixels[0]).toBe(200);
});
