import { expect, test } from 'vitest';
import { builtInPresetNames } from '../../src/assets/preset-file.js';
import { drawShow, syntheticShow } from '../support/show.js';
import { syntheticScore } from '../support/synthetic-score.js';

const [WIDTH, HEIGHT, FPS] = [96, 54, 30];
const LINEAR = Array.from({ length: 256 }, (_, level) =>
  level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4,
);

/** WCAG 2.3.1's two quantities for a pixel, and the change in each that counts. */
const KINDS = [
  { step: 0.1, darkerBelow: 0.8, of: (r, g, b) => 0.2126 * r + 0.7152 * g + 0.0722 * b },
  {
    step: 20,
    darkerBelow: Number.POSITIVE_INFINITY,
    of: (r, g, b) => (r / (r + g + b) >= 0.8 ? Math.max(0, r - g - b) * 320 : 0),
  },
];

/** For each frame, 1 where a value has just risen by `step` after falling, -1 where it has fallen after rising. */
function reversals(values, { step, darkerBelow }) {
  let [low, high, direction] = [values[0], values[0], 0];
  return values.map((value) => {
    [low, high] = [Math.min(low, value), Math.max(high, value)];
    const rose = direction <= 0 && value - low >= step && low < darkerBelow;
    if (!rose && !(direction >= 0 && high - value >= step && value < darkerBelow)) return 0;
    [low, high, direction] = [value, value, rose ? 1 : -1];
    return direction;
  });
}

const FIELD_PIXELS = (WIDTH * HEIGHT) / 9;
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** How often a quarter of a field turns together, within two frames, against its last such turn. */
function concurrentTransitions(pixels) {
  let [count, last] = [0, 0];
  for (let frame = 0; frame < FPS; frame++) {
    const turned = (way) => pixels.filter((turns) => turns[frame] === way || turns[frame - 1] === way).length;
    const way = [1, -1].find(
      (each) => each !== last && turned(each) >= FIELD_PIXELS / 4 && pixels.some((turns) => turns[frame] === each),
    );
    if (way) [count, last] = [count + 1, way];
  }
  return count;
}

/**
 * The seconds that break the rule: in some 10° field (a third of each side), a quarter of the pixels flash more than
 * three times, and do so together. A moving figure also makes pixels flash, but each at a time of its own.
 */
function unsafeSeconds(frames) {
  const unsafe = new Set();
  for (const kind of KINDS) {
    const turns = Array.from({ length: WIDTH * HEIGHT }, (_, pixel) =>
      reversals(
        frames.map((data) =>
          kind.of(LINEAR[data[pixel * 4]], LINEAR[data[pixel * 4 + 1]], LINEAR[data[pixel * 4 + 2]]),
        ),
        kind,
      ),
    );
    for (let start = 0; start + FPS <= frames.length; start += 3) {
      const flashing = turns
        .map((all) => all.slice(start, start + FPS))
        .map((second) => sum(second.map(Math.abs)) > 6 && second);
      for (let top = 0; top <= (HEIGHT * 2) / 3; top += HEIGHT / 9) {
        for (let left = 0; left <= (WIDTH * 2) / 3; left += WIDTH / 12) {
          const rows = Array.from({ length: HEIGHT / 3 }, (_, row) => (top + row) * WIDTH + left);
          const field = rows.flatMap((first) => flashing.slice(first, first + WIDTH / 3)).filter(Boolean);
          if (field.length >= FIELD_PIXELS / 4 && concurrentTransitions(field) > 6) unsafe.add(start / FPS);
        }
      }
    }
  }
  return [...unsafe];
}

test('the measure catches a grey, a red and a chequered strobe at 4 Hz, and passes one at 3 Hz', () => {
  const strobe = (hertz, color, phaseOf = () => 0) =>
    Array.from({ length: 36 }, (_, frame) =>
      new Uint8Array(WIDTH * HEIGHT * 4).map(
        (_, at) => ((Math.floor((2 * hertz * frame) / FPS) + phaseOf(at >> 2)) % 2) * color[at % 4],
      ),
    );
  const grey = [200, 200, 200];
  const strobes = [strobe(4, grey), strobe(4, [140, 0, 0]), strobe(4, grey, (pixel) => pixel >> 3), strobe(3, grey)];
  expect(strobes.map((frames) => unsafeSeconds(frames).length > 0)).toEqual([true, true, true, false]);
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
  expect(unsafeSeconds(frames)).toEqual([]);
});
