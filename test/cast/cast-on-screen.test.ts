import { expect, test } from 'vitest';
import { drawShow, syntheticShow } from '../support/show.js';
import { load, pictureOf, rigOf, savedGlb } from './rigs.js';

const VIEW = { mode: 'keyframes', keyframes: [{ at: 0, position: [0, 1, 6], lookAt: [0, 1, 0], fovDegrees: 30 }] };
const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];

async function draw(cast, characters = [], size = 1) {
  const preset = {
    cast,
    camera: VIEW,
    stage: { background: { color: '#000000' } },
    confetti: { mode: 'off' },
    prop: { appears: 'never' },
    dance: { crew: { size } },
  };
  return drawShow(await syntheticShow({ preset, assets: { characters } }), 3);
}

/** How many pixels have one channel far above the others, and where their middle is. */
function patchOf({ width, data }, channel) {
  const patch = { count: 0, x: 0, y: 0 };
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + channel] < 90 || data[at + ((channel + 1) % 3)] + data[at + ((channel + 2) % 3)] > 12) continue;
    patch.count++;
    patch.x += ((at / 4) % width) / width;
    patch.y += Math.floor(at / 4 / width);
  }
  return { count: patch.count, x: patch.x / patch.count, y: patch.y / patch.count };
}

async function painted(picture, alphaMode = 'OPAQUE') {
  const { document, paint } = rigOf();
  paint(picture).setAlphaMode(alphaMode);
  return load(await savedGlb(document));
}

test("the built-in dancer wears the preset's colours, each on its own side", async () => {
  const picture = await draw({ lead: { helmet: '#00ff00', left: '#ff0000', right: '#0000ff', jacket: '#888888' } });
  const [left, helmet, right] = [0, 1, 2].map((channel) => patchOf(picture, channel));
  for (const { count } of [left, helmet, right]) expect(count).toBeGreaterThan(20);
  expect(left.x).toBeGreaterThan(right.x);
  expect(helmet.y).toBeLessThan(left.y - 15);
});

test('a character shows its texture the right way up, with holes where it is masked', async () => {
  const cast = { characters: [{ file: 'figure.glb' }] };
  const whole = await draw(cast, [await painted(pictureOf(RED, BLUE))]);
  expect(patchOf(whole, 2).count).toBeGreaterThan(150);
  expect(patchOf(whole, 0).y).toBeLessThan(patchOf(whole, 2).y - 25);
  const masked = await draw(cast, [await painted(pictureOf(RED, [0, 0, 255, 60]), 'MASK')]);
  expect(patchOf(masked, 2).count).toBe(0);
  expect(patchOf(masked, 0).count).toBeGreaterThan(150);
});

test('a crew mixes characters with the built-in dancer', async () => {
  const cast = { lead: { trousers: '#00ff00' }, characters: [{}, { file: 'red.glb' }, { file: 'blue.glb' }] };
  const picture = await draw(cast, [await painted(pictureOf(RED)), await painted(pictureOf(BLUE))], 3);
  const [red, lead, blue] = [0, 1, 2].map((channel) => patchOf(picture, channel).x);
  expect(red).toBeGreaterThan(lead + 0.1);
  expect(blue).toBeLessThan(lead - 0.1);
});
