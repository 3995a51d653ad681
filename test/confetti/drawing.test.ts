import { Euler, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { worldToImage } from '../../src/maths/pinhole.js';
import { SHAPE_EXTENTS } from '../../src/scene/confetti/shaders.js';
import { drawShow, syntheticShow } from '../support/show.js';
import { confettiOf, PLAIN } from './support.js';

/** A rectangle's corners in the world, in order round it, by three's rotations. */
function cornersOf({ x, y, z, radius, theta, phi, style }) {
  const [length, width] = SHAPE_EXTENTS.rectangle;
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([along, across]) =>
    new Vector3(along * length * radius, 0, across * width * radius)
      .applyEuler(new Euler(0, 2 * Math.PI * (style % 1), 0))
      .applyEuler(new Euler(phi, theta, 0, 'YXZ'))
      .add({ x, y, z })
      .toArray(),
  );
}

/** Where the drawn edge near a line is half covered, a quarter and three quarters of the way along it. */
function drawnEdge(picture, from, to, centre) {
  const alphaAt = (x, y) => {
    const [left, top] = [Math.floor(x - 0.5), Math.floor(y - 0.5)];
    const weight = (column, row) => (1 - Math.abs(x - 0.5 - column)) * (1 - Math.abs(y - 0.5 - row));
    const around = [left, left + 1].flatMap((column) => [top, top + 1].map((row) => [column, row]));
    return around.reduce((sum, [column, row]) => sum + (picture.pixel(column, row)[3] / 255) * weight(column, row), 0);
  };
  const out = new Vector3(to.y - from.y, from.x - to.x, 0).normalize();
  if (out.dot(from.clone().sub(centre)) < 0) out.negate();
  return [0.25, 0.75].map((share) => {
    const point = from.clone().lerp(to, share).addScaledVector(out, -4);
    let covered = 0;
    for (let step = 0.05; step < 8; step += 0.1)
      covered += 0.1 * alphaAt(point.x + out.x * step, point.y + out.y * step);
    return point.addScaledVector(out, covered);
  });
}

function crossing([a, b], [c, d]) {
  const [first, second] = [b.clone().sub(a), d.clone().sub(c)];
  return a.clone().addScaledVector(first, c.clone().sub(a).cross(second).z / first.clone().cross(second).z);
}

const TURNED = ['camera.R=[[0.8,0,0.6],[0.168,0.96,-0.224],[-0.576,0.28,0.768]]', 'camera.t=[0.5,-0.3,9]'];

test.each([
  ['the default camera', [], 0],
  ['skew and an off-centre principal point', ['camera.K=[[360,45,280],[0,300,215],[0,0,1]]'], 0],
  ['a turned camera, 12 hours in', TURNED, 12 * 3600],
])('GL draws corners within half a pixel of worldToImage: %s', async (_name, camera, start) => {
  const set = [...PLAIN, 'confetti.count=1', 'confetti.size=5', 'confetti.fountain.speed=6', ...camera];
  const show = await syntheticShow({ preset: 'confetti', set, width: 640, height: 400, transparent: true });
  const { at, momentAt } = confettiOf(show);
  let checked = 0;
  for (let seconds = start; checked < 4 && seconds < start + 100; seconds += 0.37) {
    const pieces = at(seconds);
    if (pieces.length !== 1) continue;
    const corners = cornersOf(pieces[0]).map((corner) => {
      const { x, y } = worldToImage(momentAt(seconds).camera, corner);
      return new Vector3(x, y, 0);
    });
    const sides = corners.map((corner, index) => corners[(index + 1) % 4].clone().sub(corner));
    const open = sides[0].clone().cross(sides[1]).length() > 0.8 * sides[0].length() * sides[1].length();
    const inView = corners.every(({ x, y }) => x > 6 && x < 634 && y > 6 && y < 394);
    if (!open || !inView || sides.some((side) => side.length() < 26)) continue;
    const picture = await drawShow(show, seconds);
    const centre = corners[0].clone().lerp(corners[2], 0.5);
    const edges = corners.map((corner, index) => drawnEdge(picture, corner, corners[(index + 1) % 4], centre));
    corners.forEach((corner, index) => {
      expect(crossing(edges.at(index - 1), edges[index]).distanceTo(corner)).toBeLessThan(0.5);
    });
    checked++;
  }
  expect(checked).toBe(4);
});

test('the kept backdrop follows the song, whatever was drawn before', async () => {
  const show = await syntheticShow({ preset: 'confetti' });
  const first = await drawShow(show, 29);
  const drop = await drawShow(show, 40);
  await drawShow(show, 25);
  expect(Buffer.compare((await drawShow(show, 29)).data, first.data)).toBe(0);
  // The best quality draws the backdrop afresh.
  const afresh = await drawShow(show, 40, 'best');
  const share = (a, b) => a.data.filter((value, at) => Math.abs(value - b.data[at]) > 6).length / a.data.length;
  expect(share(drop, afresh)).toBeLessThan(0.1);
  expect(share(drop, first)).toBeGreaterThan(0.3);
});

test('with alpha there are only pieces, however many', async () => {
  const opaqueShare = async (count) => {
    const set = [`confetti.count=${count}`, 'confetti.size=0.6'];
    const { data } = await drawShow(await syntheticShow({ preset: 'confetti', set, transparent: true }), 40);
    return data.filter((value, at) => at % 4 === 3 && value > 127).length / (data.length / 4);
  };
  const [few, many] = [await opaqueShare(400), await opaqueShare(4000)];
  expect(few).toBeGreaterThan(0.005);
  expect(few).toBeLessThan(0.1);
  expect(many).toBeGreaterThan(5 * few);
});
