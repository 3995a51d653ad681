import fc from 'fast-check';
import { expect, test } from 'vitest';
import { worldToImage } from '../../src/maths/pinhole.js';
import { syntheticShow } from '../support/show.js';
import { syntheticScore } from '../support/synthetic-score.js';
import { confettiOf, mean, PLAIN } from './support.js';

const FLOOR = 0.5;
const fountain = (more = {}) => syntheticShow({ preset: 'confetti', ...more });

test.each(['swag', 'confetti'])('%s: a time gives the same pieces whatever came before it', async (preset) => {
  const show = await syntheticShow({ preset });
  const used = confettiOf(show);
  fc.assert(
    fc.property(
      fc.double({ min: 0, max: 90, noNaN: true }),
      fc.double({ min: -3, max: 3, noNaN: true }),
      (at, step) => {
        used.at(at + step);
        expect(used.at(at)).toEqual(confettiOf(show).at(at));
      },
    ),
    { numRuns: 10 },
  );
  expect(confettiOf({ ...show, seed: 2 }).at(34)).not.toEqual(used.at(34));
});

test('the fountain runs on for ever, in the same memory', async () => {
  const show = await fountain({ set: ['confetti.count=3000'] });
  const { flock } = confettiOf(show);
  const playFrom = (start) =>
    Array.from({ length: 160 }, (_, step) => {
      flock.moveTo(start + step / 2);
      return flock.count;
    });
  const first = playFrom(0);
  const { byteLength } = flock.pieces;
  const later = playFrom(540 * show.score.durationSeconds);
  expect(Math.min(...later)).toBeGreaterThan(0);
  expect(mean(later) / mean(first)).toBeCloseTo(1, 1);
  expect(flock.pieces.byteLength).toBeLessThan(1.3 * byteLength);
});

test.each([
  [320, 180, []],
  [180, 320, []],
  [200, 200, ['confetti.air=false']],
  [320, 180, ['confetti.terminalVelocity=0.5', 'confetti.count=60']],
  [320, 180, PLAIN],
])('at %ix%i with %j, a piece goes only once it has left the picture', async (width, height, set) => {
  const { at, momentAt } = confettiOf(await fountain({ width, height, set }));
  const { camera } = momentAt(0);
  let gone = 0;
  for (let seconds = 30; seconds < 62; seconds += 0.31) {
    const next = new Set(at(seconds + 0.02).map(({ style }) => style));
    for (const { x, y, z } of at(seconds).filter(({ style }) => !next.has(style))) {
      expect(worldToImage(camera, [x, y, z]).y).toBeGreaterThan(height);
      gone++;
    }
  }
  expect(gone).toBeGreaterThan(0);
});

test('the fountain is thick and high in a drop, and a trickle in silence', async () => {
  const form = [0, 0.4, 1].map((energy, index) => ({
    kind: ['intro', 'verse', 'drop'][index],
    label: `${index}`,
    energy,
    bars: 8,
  }));
  const show = await fountain({ score: syntheticScore({ form }) });
  const { at } = confettiOf(show);
  const [silence, verse, drop] = [14, 30, 46].map(at);
  const top = (pieces) => Math.max(...pieces.map(({ y }) => y));
  expect(silence.length).toBeLessThan(drop.length / 15);
  expect(verse.length).toBeGreaterThan(3 * silence.length);
  expect(verse.length).toBeLessThan(0.6 * drop.length);
  expect(top(drop)).toBeGreaterThan(top(silence) + 4);
  expect(drop.length / show.preset.confetti.count).toBeCloseTo(1, 0);
  const born = (from) => {
    const before = new Set(at(from).map(({ style }) => style));
    return at(from + 0.2).filter(({ style }) => !before.has(style)).length;
  };
  expect(born(44.45)).toBeGreaterThan(3 * born(44.72));
});

test('a drop fills the air from both sides within three frames, and nothing comes before it', async () => {
  const { at, plan } = confettiOf(await syntheticShow(), FLOOR);
  const { start } = plan.confetti[0];
  expect(at(start - 0.04)).toEqual([]);
  const high = at(start + 0.1).filter(({ y }) => y > 1);
  expect(high.filter(({ x }) => x < 0).length).toBeGreaterThan(40);
  expect(high.filter(({ x }) => x > 0).length).toBeGreaterThan(40);
});

test('pieces lie still and nearly flat on a floor, and shrink away; without one they fall on', async () => {
  const show = await syntheticShow();
  const { at, follow, plan } = confettiOf(show, FLOOR);
  const seconds = plan.confetti[0].start + 5;
  const lying = follow(seconds, seconds + 0.5).filter(([now, next]) => now.y === next.y);
  expect(lying.length).toBeGreaterThan(50);
  for (const [now, next] of lying) {
    expect({ ...next, radius: 0 }).toEqual({ ...now, radius: 0 });
    expect(now.y).toBeLessThan(0.03);
    expect(Math.cos(now.phi)).toBeGreaterThan(0.95);
  }
  expect(Math.min(...at(seconds).map(({ y }) => y))).toBeGreaterThan(0);
  const next = new Set(at(seconds + 0.25).map(({ style }) => style));
  const going = at(seconds).filter(({ style }) => !next.has(style));
  expect(going.length).toBeGreaterThan(0);
  for (const { radius } of going) expect(radius).toBeLessThan(0.008);
  expect(
    Math.min(
      ...confettiOf(show)
        .at(seconds)
        .map(({ y }) => y),
    ),
  ).toBeLessThan(-1);
});

test('any settings give finite pieces, about as many as were asked for at most', async () => {
  const base = await fountain();
  const number = (min, max) => fc.oneof(fc.constantFrom(min, max), fc.double({ min, max, noNaN: true }));
  const changes = fc.record({
    mode: fc.constantFrom('cues', 'fountain'),
    air: fc.boolean(),
    size: number(0.05, 10),
    terminalVelocity: number(0.5, 50),
    restSeconds: number(0, 30),
    fountain: fc.record({
      jets: fc.constantFrom('plain', 'dancing'),
      origin: fc.tuple(number(-1e4, 1e4), number(-1e4, 1e4), number(-1e4, 1e4)),
      speed: number(0.1, 100),
      surge: number(0, 1),
    }),
  });
  fc.assert(
    fc.property(changes, fc.constantFrom(undefined, FLOOR), (changed, floor) => {
      const confetti = { ...base.preset.confetti, ...changed, count: 200 };
      const pieces = confettiOf({ ...base, preset: { ...base.preset, confetti } }, floor).at(33);
      expect(pieces.flatMap(Object.values).every(Number.isFinite)).toBe(true);
      expect(pieces.length).toBeLessThan(3 * 200);
    }),
    { numRuns: 40 },
  );
});

test('more than a million pieces are refused', async () => {
  await expect(fountain({ set: ['confetti.count=1000001'] })).rejects.toThrow(/confetti\.count/);
});
