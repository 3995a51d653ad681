import { Box3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { pinholeFromView, worldToImage } from '../../src/maths/pinhole.js';
import { BEDROOM } from '../../src/scene/stages/lofi.js';
import { flatten } from '../../src/scene/stages/room/pieces.js';
import { LIVING_ROOM } from '../../src/scene/stages/room.js';
import { createBeatClock } from '../../src/score/beat-clock.js';
import { createWalk } from '../../src/show/camera/walk.js';
import { createPerformance } from '../../src/show/performance.js';
import { drawShow, syntheticShow } from '../support/show.js';
import { syntheticScore } from '../support/synthetic-score.js';

const SHAPES = [
  { width: 320, height: 180 },
  { width: 180, height: 320 },
  { width: 180, height: 180 },
];
const boxesOf = (room) =>
  flatten(room.furniture()).map(({ geometry, placement }) =>
    new Box3().setFromBufferAttribute(geometry.attributes.position).applyMatrix4(placement),
  );
const clearance = (boxes, point) => boxes.reduce((least, box) => Math.min(least, box.distanceToPoint(point)), 99);
const pixelsOf = ({ data }) => Array.from({ length: data.length / 4 }, (_, at) => data.subarray(at * 4, at * 4 + 4));
const meanColor = (frame) =>
  [0, 1, 2].map((channel) => pixelsOf(frame).reduce((sum, pixel) => sum + pixel[channel], 0) / (frame.data.length / 4));
const longSong = syntheticScore({
  form: [0.3, 1, 0.6].map((energy) => ({ kind: 'verse', label: 'A', energy, bars: 80 })),
});

test('the walker moves smoothly, clear of the furniture, and sees the room from all round', async () => {
  const boxes = boxesOf(LIVING_ROOM);
  for (const seed of [1, 2, 3]) {
    const view = createWalk(await syntheticShow({ preset: 'fish', score: longSong, seed }), createBeatClock(longSong));
    const azimuths = [];
    for (let seconds = 0; seconds < 480; seconds++) {
      const [here, next] = [seconds, seconds + 0.1].map((at) => new Vector3(...view(at).position));
      expect(here.distanceTo(next)).toBeLessThan(0.08);
      expect(Math.min(clearance(boxes, here), clearance(boxes, here.clone().setY(0.4)) + 0.25)).toBeGreaterThan(0.3);
      azimuths.push(Math.atan2(here.x, here.z));
    }
    expect(Math.max(...azimuths) - Math.min(...azimuths)).toBeGreaterThan(Math.PI);
  }
});

test.each(SHAPES)('at $width x $height the walk keeps nose, tail and fins in the picture', async (size) => {
  const set = ['deformers.melt.enabled=false'];
  const show = await syntheticShow({ preset: 'fish', score: longSong, set, ...size });
  const view = createWalk(show, createBeatClock(longSong));
  for (let seconds = 0; seconds < 480; seconds += 2) {
    const [x, , z] = view(seconds).position;
    const side = new Vector3(z, 0, -x).setLength(0.53 * show.preset.prop.size);
    const ends = [side, side.clone().negate(), new Vector3(0, 0.5, 0), new Vector3(0, -0.45, 0)];
    for (const end of ends) {
      const seen = worldToImage(pinholeFromView(view(seconds), size), [end.x, end.y + 1.3, end.z]);
      expect([seen.x / size.width, seen.y / size.height].every((share) => share > 0 && share < 1)).toBe(true);
    }
  }
});

test('the bedroom leaves the floor to the dancer and the guest, and holds the camera', async () => {
  const boxes = boxesOf(BEDROOM);
  expect(clearance(boxes, new Vector3(0, 0.2, 0))).toBeGreaterThan(1.5);
  expect(clearance(boxes, new Vector3(1.45, 0.2, 0.1))).toBeGreaterThan(1);
  for (const size of SHAPES) {
    const { plan, momentAt } = createPerformance(await syntheticShow({ preset: 'lofi', ...size }));
    for (const seconds of plan.shots.flatMap(({ start, end }) => [start, end - 0.01])) {
      const { R, t } = momentAt(seconds).camera;
      const [x, y, z] = [0, 1, 2].map((axis) => R[0][axis] * t[0] + R[1][axis] * t[1] + R[2][axis] * t[2]);
      expect(BEDROOM.bounds.containsPoint(new Vector3(-x, y, z))).toBe(true);
      expect(clearance(boxes, new Vector3(-x, y, z))).toBeGreaterThan(0.3);
    }
  }
});

test.each(['fish', 'lofi'])('the %s room has no hole on any side', async (preset) => {
  const targets = [
    [0, 1.5, -9],
    [9, 1.5, 0],
    [0, 1.5, 9],
    [-9, 1.5, 0],
    [0, 9, 0.1],
    [0, -9, 0.1],
  ];
  const keyframes = targets.map((lookAt, at) => ({ at: 33 + at, position: [0, 1.5, 0], lookAt, fovDegrees: 100 }));
  const fields = { extends: preset, camera: { mode: 'keyframes', keyframes }, cast: { visible: false } };
  const show = await syntheticShow({ preset: fields, set: ['prop.appears=never', 'stage.glow=0'] });
  for (const { at } of keyframes)
    expect(pixelsOf(await drawShow(show, at)).filter(([red, green, blue]) => red + green + blue === 0)).toHaveLength(0);
});

test('sections of the fish preset differ at a glance', async () => {
  const show = await syntheticShow({ preset: 'fish' });
  const [intro, drop] = [meanColor(await drawShow(show, 4)), meanColor(await drawShow(show, 40))];
  expect(Math.hypot(...intro.map((value, channel) => value - drop[channel]))).toBeGreaterThan(30);
});

test('with alpha there is the fish and no room, and its material follows the preset', async () => {
  const draw = async (...set) => drawShow(await syntheticShow({ preset: 'fish', transparent: true, set }), 20);
  const frame = await draw();
  const covered = pixelsOf(frame).filter((pixel) => pixel[3] === 255).length / (320 * 180);
  expect(covered).toSatisfy((share) => share > 0.03 && share < 0.25);
  expect(frame.pixel(0, 0)[3]).toBe(0);
  expect(meanColor(await draw('prop.material.specular=0'))[0]).toBeLessThan(meanColor(frame)[0] / 2);
  expect((await draw('prop.material.shading=flat')).data).not.toEqual(frame.data);
});

test('furniture hides the fish when it comes between', async () => {
  const draw = async (position, appears) => {
    const camera = { mode: 'keyframes', keyframes: [{ at: 0, position, lookAt: [0, 1.3, 0], fovDegrees: 10 }] };
    return drawShow(await syntheticShow({ preset: { extends: 'fish', camera, prop: { appears } } }), 20);
  };
  const [behindSofa, beforeSofa] = [
    [0, 0.5, -3.9],
    [0, 1.3, -2.4],
  ];
  expect((await draw(behindSofa, 'always')).data).toEqual((await draw(behindSofa, 'never')).data);
  expect((await draw(beforeSofa, 'always')).pixel(160, 90)).not.toEqual(
    (await draw(beforeSofa, 'never')).pixel(160, 90),
  );
});

test('the room has the same smooth edges at the best quality', async () => {
  const show = await syntheticShow({ preset: 'fish', set: ['prop.appears=never'] });
  const [standard, best] = [await drawShow(show, 20), await drawShow(show, 20, 'best')];
  expect(best.data.filter((level, at) => Math.abs(level - standard.data[at]) > 1)).toHaveLength(0);
});
