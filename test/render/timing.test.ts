import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  formatTime,
  frameAt,
  frameSeconds,
  framesBetween,
  parseFrameRate,
  parseTime,
  splitIntoSegments,
} from '../../src/video/timing.js';

const rates = fc.constantFrom('1', '12.5', '23.976', '24', '29.97', '30', '60000/1001', '240').map(parseFrameRate);

test.each([
  ['30', 30, 1],
  ['29.97', 30000, 1001],
  ['23.98', 24000, 1001],
  ['60000/1001', 60000, 1001],
  ['12.5', 25, 2],
  ['60/2', 30, 1],
])('the rate %s is %i/%i', (text, numerator, denominator) => {
  expect(parseFrameRate(text)).toEqual({ numerator, denominator });
});

test('times are read as people write them, and nothing else is', () => {
  expect(['12.5', '1:05', '1:02:03.5', '.5', '90:00'].map(parseTime)).toEqual([12.5, 65, 3723.5, 0.5, 5400]);
  for (const text of ['', '-1', '1:75', '1,5', '1e3', '1:2:3:4', 'soon']) expect(parseTime(text)).toBeUndefined();
  fc.assert(
    fc.property(
      fc.nat(4_320_000),
      (hundredths) => Math.abs(parseTime(formatTime(hundredths / 100, 2)) - hundredths / 100) < 1e-9,
    ),
  );
});

test('garbage is refused or read as a finite number', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'0123456789:./- e') }), (text) => {
      const rate = parseFrameRate(text) ?? { numerator: 1, denominator: 1 };
      return Number.isInteger(rate.numerator) && rate.denominator > 0 && (parseTime(text) ?? 0) >= 0;
    }),
    { numRuns: 500 },
  );
});

test("a frame's own time finds it, even twelve hours in", () => {
  fc.assert(
    fc.property(rates, fc.nat(10_000_000), (rate, frame) => frameAt(frameSeconds(frame, rate), rate) === frame),
    { numRuns: 500 },
  );
  expect(framesBetween(0.1, 0.2, parseFrameRate('30'))).toEqual({ firstFrame: 3, frameCount: 3 });
});

test('segments cover every frame once, and none is empty or long', () => {
  fc.assert(
    fc.property(rates, fc.nat(1e6), fc.integer({ min: 1, max: 50_000 }), (rate, firstFrame, frameCount) => {
      let next = firstFrame;
      for (const segment of splitIntoSegments({ firstFrame, frameCount }, rate)) {
        if (segment.firstFrame !== next || segment.frameCount < 1 || frameSeconds(segment.frameCount, rate) > 6.5)
          return false;
        next += segment.frameCount;
      }
      return next === firstFrame + frameCount;
    }),
  );
});
