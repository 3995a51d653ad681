import { Box3, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { BODY, createPose, JOINT } from '../../src/dance/skeleton.js';
import { FIGURE_BONES, placeFigure } from '../../src/scene/cast/figure/bones.js';
import { createFace } from '../../src/scene/cast/figure/face.js';
import { figureMesh } from '../../src/scene/cast/figure/figure-mesh.js';
import { createPlacedBones } from '../../src/scene/cast/skinning.js';

test.each([
  ['bear', 0.001],
  ['koala', 0.004],
  ['cat', 0.016],
  ['bunny', 0.002],
])('the %s at %d m stands on the floor, fits the shots and faces outwards', (head, tolerance) => {
  const { positions, normals, skins, indices } = figureMesh('body', head, tolerance);
  const box = new Box3().setFromArray(positions);
  expect(box.min.y).toBeCloseTo(0, 3);
  expect(box.max.y).toBeGreaterThan(1.72);
  expect(box.max.y).toBeLessThan(BODY.height + 0.02);
  expect(
    skins.every(
      (value, at) => value >= 0 && value <= [FIGURE_BONES.length - 1, FIGURE_BONES.length - 1, 1, 10][at % 4],
    ),
  ).toBe(true);
  let [outward, all] = [0, 0];
  for (let at = 0; at < indices.length; at += 3) {
    const corners = [...indices.subarray(at, at + 3)];
    const triangle = new Triangle(...corners.map((vertex) => new Vector3().fromArray(positions, vertex * 3)));
    const smooth = corners.reduce(
      (sum, vertex) => sum.add(new Vector3().fromArray(normals, vertex * 3)),
      new Vector3(),
    );
    all += triangle.getArea();
    if (triangle.getNormal(new Vector3()).dot(smooth) > 0) outward += triangle.getArea();
  }
  expect(outward / all).toBeGreaterThan(0.995);
});

test('a distant dancer has far fewer triangles', () => {
  expect(figureMesh('body', 'bear', 0.008, true).indices.length * 4).toBeLessThan(
    figureMesh('body', 'bear', 0.001).indices.length,
  );
});

test('a pointing hand curls all but its index towards the palm, on both sides', () => {
  const [pose, placed] = [createPose(), createPlacedBones(FIGURE_BONES)];
  for (const hand of pose.hands) Object.assign(hand, { index: 0, others: 1 });
  placeFigure(pose, placed);
  const drop = (name) =>
    pose.positions[JOINT.leftHand].y - placed.positions[FIGURE_BONES.findIndex((bone) => bone.name === name)].y;
  for (const side of ['left', 'right']) {
    expect(drop(`${side}IndexTip`)).toBeLessThan(0.01);
    expect(drop(`${side}FingerTips`)).toBeGreaterThan(0.04);
  }
});

test('the face blinks, sleeps in silence, beams on peaks and sings', () => {
  const face = createFace('happy', 0);
  const faces = (music) =>
    Array.from({ length: 480 }, (_, frame) => {
      face.update({ beat: frame / 15, kick: 0, ...music }, frame / 30, 400);
      const { uEyes, uMouth } = face.uniforms;
      return { shut: uEyes.value.y < 0.004, arched: uEyes.value.w > 10, mouth: 1 / uMouth.value.y };
    });
  const share = (list, field) => list.filter((each) => each[field]).length / list.length;
  const [silent, calm, peak] = [0, 0.25, 1].map((level) => faces({ energy: level, swell: level, mid: level }));
  expect(share(silent, 'shut')).toBe(1);
  expect(share(calm, 'shut')).toBeGreaterThan(0);
  expect(share(calm, 'shut')).toBeLessThan(0.08);
  expect(share(peak, 'arched')).toBeGreaterThan(0.3);
  expect(peak[0].mouth).toBeGreaterThan(2 * calm[0].mouth);
});
