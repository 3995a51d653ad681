import fc from 'fast-check';
import { expect, test } from 'vitest';
import { coasted, fallen, secondsToSink } from '../../src/confetti/flight.js';
import { syntheticShow } from '../support/show.js';
import { confettiOf, mean, PLAIN } from './support.js';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const plainShow = (...set) => syntheticShow({ preset: 'confetti', set: [...PLAIN, ...set] });

test.each([5, 12 * 3600])('without air, paths at %i s are exact parabolas from the origin', async (start) => {
  const step = 0.25;
  const paths = confettiOf(await plainShow()).follow(start - step, start, start + step);
  expect(paths.length).toBeGreaterThan(100);
  for (const [before, now, after] of paths) {
    const [vx, vy] = [(after.x - before.x) / (2 * step), (after.y - before.y) / (2 * step)];
    expect((after.y - 2 * now.y + before.y) / step ** 2).toBeCloseTo(-9.81, 3);
    expect(after.x - 2 * now.x + before.x).toBeCloseTo(0, 4);
    // Traced back to where x is 0, y is 0 too.
    const age = now.x / vx;
    if (Math.abs(vx) > 0.2) expect(now.y - vy * age - (9.81 * age ** 2) / 2).toBeCloseTo(0, 3);
    expect(now.z).toBe(0);
  }
});

test('the plain jet throws evenly over the upward quarter of a circle', async () => {
  const degrees = confettiOf(await plainShow('confetti.count=2500'))
    .follow(5, 5.02)
    .filter(([now, next]) => Math.abs(next.x - now.x) > 1e-4)
    .map(([now, next]) => {
      const [vx, vy] = [(next.x - now.x) / 0.02, (next.y - now.y) / 0.02];
      const age = next.x / vx - 0.01;
      return { age, angle: (Math.atan2(vy + 9.81 * age, vx) * 180) / Math.PI };
    })
    .filter(({ age }) => age < 1.4)
    .map(({ angle }) => angle);
  expect(Math.min(...degrees)).toBeGreaterThan(44.9);
  expect(Math.max(...degrees)).toBeLessThan(135.1);
  for (const from of [45, 75, 105]) {
    expect(mean(degrees.map((angle) => Number(angle >= from && angle < from + 30)))).toBeCloseTo(1 / 3, 1);
  }
});

test('theta and phi turn steadily, each at a rate of its own', async () => {
  const rates = confettiOf(await plainShow())
    .follow(5, 5.25, 5.5)
    .map(([a, b, c]) => {
      for (const angle of ['theta', 'phi']) expect(c[angle] - b[angle]).toBeCloseTo(b[angle] - a[angle], 4);
      return [b.theta - a.theta, b.phi - a.phi];
    });
  expect(new Set(rates.flat()).size).toBeGreaterThan(1.95 * rates.length);
  expect(new Set(rates.map((pair) => pair.map(Math.sign).join())).size).toBe(4);
});

test.each([undefined, 2])('in air, pieces settle at their terminal velocity (%s)', async (asked) => {
  const show = await syntheticShow({ set: asked ? [`confetti.terminalVelocity=${asked}`] : [] });
  const { terminalVelocity } = show.preset.confetti;
  const { follow, plan } = confettiOf(show);
  const { start } = plan.confetti[0];
  const fired = follow(start + 0.02, start + 1.3, start + 1.4, start + 1.5);
  const speeds = fired.map(([, a, b, c]) => {
    expect((a.y - b.y) / (b.y - c.y)).toBeCloseTo(1, 1);
    return (b.y - c.y) / 0.1 / terminalVelocity;
  });
  expect(speeds.length).toBeGreaterThan(100);
  expect(Math.min(...speeds)).toBeGreaterThan(0.72);
  expect(Math.max(...speeds)).toBeLessThan(1.251);
  expect(mean(speeds)).toBeCloseTo(1, 1);
});

test('the closed form solves the equation of linear drag', () => {
  fc.assert(
    fc.property(between(0.01, 30), between(0.01, 26), (seconds, drag) => {
      const coast = -Math.expm1(-drag * seconds) / drag;
      const fall = fallen(seconds, drag);
      expect(fall / ((seconds - coast) / drag)).toBeCloseTo(1, 5);
      expect(coasted(seconds, drag, fall) / coast).toBeCloseTo(1, 4);
    }),
  );
});

test('a piece lands where the ground is, on its way down', () => {
  fc.assert(
    fc.property(
      between(0.05, 30),
      between(-5, 200),
      fc.oneof(fc.constant(0), between(0.1, 26)),
      (depth, climb, drag) => {
        const seconds = secondsToSink(depth, climb, drag);
        const fall = fallen(seconds, drag);
        expect(seconds).toBeGreaterThan(0);
        expect(climb * coasted(seconds, drag, fall) - 9.81 * fall).toBeCloseTo(-depth, 2);
      },
    ),
  );
});
