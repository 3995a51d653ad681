import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pinholeFromView, worldToImage } from '../../src/maths/pinhole.js';
import { createPixelWorkspace } from '../../src/scene/pixel-kernel.js';
import { createSceneryCanvas } from '../../src/scene/stages/kit/canvas.js';
import { Pen, solid } from '../../src/scene/stages/kit/pen.js';
import { kernelModule } from '../../src/system/package-files.js';

const size = { width: 250, height: 200 };
const pixels = createPixelWorkspace(kernelModule('pixels'), size);
const canvas = createSceneryCanvas(pixels);
const [BLACK, WHITE] = [[0, 0, 0], solid([1, 1, 1])];
const within = (min, max) => fc.double({ min, max, noNaN: true });
const cameras = fc
  .record({ x: within(-3, 3), y: within(0.5, 3), rollDegrees: within(-30, 30) })
  .map(({ x, y, rollDegrees }) =>
    pinholeFromView({ position: [x, y, 5], lookAt: [0, 1, 0], fovDegrees: 45, rollDegrees }, size),
  );

/** The area in pixels that `draw` inks, and the ink at any pixel counted from the top. */
function inked(camera, draw) {
  const pen = new Pen(canvas);
  pen.lookFrom(camera);
  draw(pen);
  canvas.paint(camera, { haze: BLACK, sky: BLACK, zenith: BLACK, ground: BLACK, farGround: BLACK, pool: BLACK });
  const reds = pixels.picture.data.filter((_, index) => index % 4 === 0);
  const at = ({ x, y }) => reds[(size.height - 1 - Math.floor(y)) * size.width + Math.floor(x)];
  return { area: reds.reduce((sum, level) => sum + level / 255, 0), at };
}

function projectedArea(camera, points) {
  const seen = points.map((point) => worldToImage(camera, point));
  return (
    Math.abs(seen.reduce((sum, { x, y }, index) => sum + x * seen.at(index - 1).y - y * seen.at(index - 1).x, 0)) / 2
  );
}

test('a quad inks its true area where the camera model puts it, even when thinner than a pixel', () => {
  fc.assert(
    fc.property(cameras, fc.constantFrom(0.004, 0.05, 0.8), (camera, half) => {
      const corners = [
        [-half, 0.2, 0],
        [half, 0.2, 0],
        [half, 1.7, 0],
        [-half, 1.7, 0],
      ];
      const { area, at } = inked(camera, (pen) => pen.quad(...corners, WHITE));
      expect(area / projectedArea(camera, corners)).toBeCloseTo(1, 1);
      if (half > 0.04) expect(at(worldToImage(camera, [0, 1.6, 0]))).toBe(255);
    }),
  );
});

test('an ellipse inks its true area in any perspective', () => {
  fc.assert(
    fc.property(cameras, within(0.6, 1.1), within(-0.3, 0.3), (camera, across, depth) => {
      const outline = Array.from({ length: 200 }, (_, step) => (Math.PI * step) / 100).map((angle) => [
        across * Math.cos(angle),
        1 + Math.sin(angle),
        depth * Math.cos(angle),
      ]);
      const { area } = inked(camera, (pen) => pen.ellipse([0, 1, 0], [across, 0, depth], [0, 1, 0], WHITE));
      expect(area / projectedArea(camera, outline)).toBeCloseTo(1, 1);
    }),
  );
});

test('a floor that reaches behind the camera covers only what is ahead', () => {
  const camera = pinholeFromView({ position: [0, 1, 5], lookAt: [0, 1, 0], fovDegrees: 45 }, size);
  const { at } = inked(camera, (pen) => pen.quad([-9, 0, 0], [9, 0, 0], [9, 0, 20], [-9, 0, 20], WHITE));
  expect([10, 140, 155, 199].map((y) => at({ x: 125, y }))).toEqual([0, 0, 255, 255]);
});
