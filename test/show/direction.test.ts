import fc from 'fast-check';
import { Matrix4, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { JOINT } from '../../src/dance/skeleton.js';
import { pinholeFromView, viewMatrixOf, worldToImage } from '../../src/maths/pinhole.js';
import { createKeyFramePath } from '../../src/show/camera/keyframes.js';
import { createPerformance } from '../../src/show/performance.js';
import { syntheticShow } from '../support/show.js';
import { syntheticScore } from '../support/synthetic-score.js';

const base = await syntheticShow();
const anyForm = fc.array(
  fc.record({
    kind: fc.constantFrom('intro', 'verse', 'chorus', 'build', 'drop', 'break', 'outro'),
    label: fc.constantFrom('A', 'B', 'C'),
    energy: fc.double({ min: 0, max: 1, noNaN: true }),
    bars: fc.integer({ min: 1, max: 16 }),
  }),
  { minLength: 1, maxLength: 7 },
);
const anyShow = fc
  .record({ bpm: fc.integer({ min: 50, max: 240 }), beatsPerBar: fc.constantFrom(3, 4), form: anyForm, seed: fc.nat() })
  .map(({ seed, ...music }) => ({ ...base, seed, score: syntheticScore(music) }));

test('shots tile any song, cut only on bar lines, and never follow each other quickly', () => {
  fc.assert(
    fc.property(anyShow, (show) => {
      const { shots } = createPerformance(show).plan;
      const downbeats = show.score.beats.filter(({ barPosition }) => barPosition === 1).map(({ seconds }) => seconds);
      expect([...shots.map(({ start }) => start), show.score.durationSeconds]).toEqual([
        0,
        ...shots.map(({ end }) => end),
      ]);
      for (const { start, end } of shots) {
        expect(downbeats).toContain(start);
        if (shots.length > 1) expect(end - start).toBeGreaterThanOrEqual(1.25);
      }
    }),
  );
});

test('a song has an arc: crew and confetti on peaks, the guest in the break, faster cuts with energy, colours that return', () => {
  const { plan } = createPerformance(base);
  const [intro, verse, build, drop, quiet, chorus, outro] = base.score.sections;
  const shotsIn = ({ start, end }) => plan.shots.filter((shot) => shot.start >= start && shot.start < end);
  const lookOf = ({ start }) => plan.looks.find((look) => look.start === start);
  expect(plan.shots.filter(({ crew }) => crew)).toEqual([...shotsIn(drop), ...shotsIn(chorus)]);
  expect(plan.confetti.filter(({ kind }) => kind === 'cannons').map(({ start }) => start)).toEqual([
    drop.start,
    chorus.start,
  ]);
  expect(plan.visits).toEqual([{ start: quiet.start, end: quiet.end }]);
  expect(shotsIn(drop).length).toBeGreaterThan(shotsIn(verse).length);
  expect(shotsIn(build).at(-1).to.height).toBeLessThan(shotsIn(build).at(-1).from.height);
  expect([lookOf(chorus).palette, lookOf(outro).palette]).toEqual([lookOf(drop).palette, lookOf(intro).palette]);
  expect(lookOf(verse).palette).not.toEqual(lookOf(drop).palette);
});

test.each([
  [1920, 1080],
  [1080, 1920],
  [1080, 1080],
])("at %ix%i the lead's head is always in the picture, and the feet too in whole-body shots", (width, height) => {
  const { plan, momentAt } = createPerformance({ ...base, width, height });
  for (let seconds = 0; seconds < base.score.durationSeconds; seconds += 0.1) {
    const { camera, poses } = momentAt(seconds);
    const { kind } = plan.shots.findLast(({ start }) => start <= seconds);
    for (const joint of ['medium', 'close'].includes(kind) ? ['head'] : ['head', 'leftToes', 'rightToes']) {
      const { x, y, depth } = worldToImage(camera, poses[0].positions[JOINT[joint]].toArray());
      expect(
        [x > 0, x < width, y > 0, y < height, depth > 1],
        `${joint} in a ${kind} shot at ${seconds}`,
      ).not.toContain(false);
    }
  }
});

test('a pinhole ten units back and unrotated sees the world upright, as a view from there does', () => {
  const view = pinholeFromView(
    { position: [0, 0, 10], lookAt: [0, 0, 0], fovDegrees: 90 },
    { width: 400, height: 200 },
  );
  const unrotated = {
    K: view.K,
    R: [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ],
    t: [0, 0, 10],
  };
  for (const camera of [view, unrotated]) {
    expect(worldToImage(camera, [2, 1, 5])).toEqual({
      x: expect.closeTo(240),
      y: expect.closeTo(80),
      depth: expect.closeTo(5),
    });
  }
});

test('key frames are passed through exactly, in order of time, and never overshot', () => {
  const key = (at, x) => ({ at, position: [x, 1, 5], lookAt: [0, 1, 0], fovDegrees: 40 });
  const path = createKeyFramePath([key(4, 3), key(1, 0), key(2, 2.9), key(6, 3)]);
  expect([0, 1, 2, 4, 5, 9].map((seconds) => path(seconds).position[0])).toEqual([0, 0, 2.9, 3, 3, 3]);
  for (let seconds = 1; seconds < 4; seconds += 0.05)
    expect(path(seconds + 0.05).position[0]).toBeGreaterThanOrEqual(path(seconds).position[0]);
});

test('a room holds only the dancers that it has floor for', async () => {
  const dancersOn = async (kind) =>
    createPerformance(await syntheticShow({ set: [`stage.kind=${kind}`] })).momentAt(34).poses.length;
  expect(await Promise.all(['club', 'room', 'lofi'].map(dancersOn))).toEqual([5, 3, 3]);
});

test.each([
  ['room', 2.8, 3.1],
  ['lofi', 2.8, 5.6],
])('a directed camera keeps clear of the furniture round the %s', async (kind, halfWidth, front) => {
  const { momentAt, show } = createPerformance(
    await syntheticShow({ set: [`stage.kind=${kind}`], width: 180, height: 320 }),
  );
  for (let seconds = 0; seconds < show.score.durationSeconds; seconds += 0.5) {
    const { x, z } = new Vector3().setFromMatrixPosition(
      viewMatrixOf(momentAt(seconds).camera, new Matrix4()).invert(),
    );
    expect([Math.abs(x) < halfWidth, z < front]).toEqual([true, true]);
  }
});
