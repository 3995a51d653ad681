import { expect, test } from 'vitest';
import { builtInPresetNames } from '../../src/assets/preset-file.js';
import { drawShow, syntheticShow } from '../support/show.js';
import { syntheticScore } from '../support/synthetic-score.js';

const [WIDTH, HEIGHT, FPS] = [96, 54, 30];
const linear = (level) => (level / 255 <= 0.04045 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4);

/** WCAG 2.3.1's two quantities for a pixel, and the change in each that counts. */
const KINDS = [
  { step: 0.1, darkerBelow: 0.8, of: (r, g, b) => 0.2126 * r + 0.7152 * g + 0.0722 * b },
  {
    step: 20,
    darkerBelow: Number.POSITIVE_INFINITY,
    of: (r, g, b) => (r / (r + g + b) >= 0.8 ? Math.max(0, r - g - b) * 320 : 0),
  },
];

/** The frames at which a value has moved by `step` against its last direction. */
function reversals(values, { step, darkerBelow }) {
  const found = [];
  let [low, high, direction] = [values[0], values[0], 0];
  values.forEach((value, frame) => {
    [low, high] = [Math.min(low, value), Math.max(high, value)];
    const rose = direction <= 0 && value - low >= step && low < darkerBelow;
    if (!rose && !(direction >= 0 && high - value >= step && value < darkerBelow)) return;
    [low, high, direction] = [value, value, rose ? 1 : -1];
    found.push(frame);
  });
  return found;
}

/** The largest share of any 10° field (a third of each side) that flashes more than three times in one second. */
function worstFlashingShare(frames) {
  let worst = 0;
  for (const kind of KINDS) {
    const changes = Array.from({ length: WIDTH * HEIGHT }, (_, pixel) =>
      reversals(
        frames.map((data) =>
          kind.of(linear(data[pixel * 4]), linear(data[pixel * 4 + 1]), linear(data[pixel * 4 + 2])),
        ),
        kind,
      ),
    );
    for (let start = 0; start + FPS <= frames.length; start += 2) {
      const flashing = changes.map((at) => at.filter((frame) => frame >= start && frame < start + FPS).length > 6);
      for (let top = 0; top <= (HEIGHT * 2) / 3; top += 3) {
        for (let left = 0; left <= (WIDTH * 2) / 3; left += 4) {
          let count = 0;
          for (let y = top; y < top + HEIGHT / 3; y++)
            for (let x = left; x < left + WIDTH / 3; x++) count += flashing[y * WIDTH + x];
          worst = Math.max(worst, count / ((WIDTH * HEIGHT) / 9));
        }
      }
    }
  }
  return worst;
}

test('the measure catches a strobe at 4 Hz, grey or red, and passes one at 3 Hz', () => {
  const strobe = (hertz, color) =>
    Array.from({ length: 60 }, (_, frame) =>
      Uint8Array.from(
        { length: WIDTH * HEIGHT * 4 },
        (_, at) => (Math.floor((2 * hertz * frame) / FPS) % 2) * color[at % 4],
      ),
    );
  expect(
    [strobe(4, [200, 200, 200]), strobe(4, [140, 0, 0]), strobe(3, [200, 200, 200])].map(worstFlashingShare),
  ).toEqual([1, 1, 0]);
});

test.each(builtInPresetNames())('%s stays within WCAG 2.3.1 at 240 BPM, through cuts and a drop', async (preset) => {
  const form = [
    ['verse', 0.6, 5],
    ['drop', 1, 2],
    ['break', 0.1, 2],
    ['drop', 1, 12],
  ].map(([kind, energy, bars]) => ({ kind, label: kind, energy, bars }));
  const show = await syntheticShow({ preset, score: syntheticScore({ bpm: 240, form }), width: WIDTH, height: HEIGHT });
  const frames = [];
  for (let frame = 4.5 * FPS; frame < 14 * FPS; frame++) frames.push((await drawShow(show, frame / FPS)).data);
  expect(worstFlashingShare(frames)).toBeLessThan(0.25);
});
