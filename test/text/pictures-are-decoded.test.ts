import fc from 'fast-check';
import { expect, it } from 'vitest';
import { coverPalettes } from '../../src/assets/images/cover-palettes.js';
import { decodeImage } from '../../src/assets/images/image.js';
import { InputError } from '../../src/errors.js';
import { hexToTriple } from '../../src/maths/color.js';
import { composeStrip } from '../../src/show/text/compose.js';
import { artworkOf, folderOf, picture } from './support.js';

const TYPES = ['png', 'jpeg', 'webp'];
const colorAt = ({ data, width }, x, y) =>
  [0, 1, 2].map((channel) => Math.round(data[(y * width + x) * 4 + channel] / 255)).join('');

it.each(TYPES)('decodes %s and scales it down', async (type) => {
  const bitmap = await decodeImage(picture(['#f00', '#00f'], { width: 400, height: 200, type }), 'It', 40);
  expect([bitmap.width, bitmap.height, colorAt(bitmap, 2, 2), colorAt(bitmap, 38, 2)]).toEqual([40, 20, '100', '001']);
});

it('turns a JPEG as its EXIF says', async () => {
  const jpeg = picture(['#f00', '#00f'], { height: 20, type: 'jpeg' });
  const quarterTurn = Buffer.from('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000', 'hex');
  const bitmap = await decodeImage(Buffer.concat([jpeg.subarray(0, 2), quarterTurn, jpeg.subarray(2)]), 'It', 99);
  expect([bitmap.width, bitmap.height, colorAt(bitmap, 2, 2), colorAt(bitmap, 2, 38)]).toEqual([20, 40, '100', '001']);
});

it.each(TYPES)('refuses a %s that is cut short', async (type) => {
  const bytes = picture(['#f00', '#0f0', '#00f'], { width: 500, height: 500, type });
  await expect(decodeImage(bytes.subarray(0, bytes.length * 0.7), 'It', 99)).rejects.toThrow('damaged or cut short');
});

it('refuses a huge picture by its header', async () => {
  const bytes = picture(['#f00']);
  for (const offset of [16, 20]) bytes.writeUInt32BE(50_000, offset);
  await expect(decodeImage(bytes, 'It', 99)).rejects.toThrow('50000x50000, over the limit');
});

it('gives a picture or an InputError for any damage', async () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...TYPES), damage, async (type, changes) => {
      const bytes = picture(['#f00', '#00f'], { type });
      for (const [at, value] of changes) bytes[at % bytes.length] = value;
      const result = await decodeImage(bytes, 'It', 16).catch((error) => error);
      expect(result instanceof InputError || result.data.length === result.width * result.height * 4).toBe(true);
    }),
  );
});

it('crops a background to the frame without stretching it', async () => {
  const imageFile = folderOf({ 'a.png': picture(['#f00', '#0f0', '#00f'], { width: 90, height: 30 }) })('a.png');
  const { background, text } = await artworkOf({
    stage: { background: { imageFile } },
    text: { visible: false },
    frame: { width: 50, height: 100 },
  });
  expect([background.width, background.height, text]).toEqual([50, 100, undefined]);
  expect([colorAt(background, 0, 0), colorAt(background, 49, 99)]).toEqual(['010', '010']);
});

it("takes the cover's hues for the lights, even without text", async () => {
  const coverFile = folderOf({ 'a.png': picture(['#060', '#060', '#600']) })('a.png');
  const { coverPalettes } = await artworkOf({ palette: { fromCover: true }, text: { visible: false, coverFile } });
  const lights = [coverPalettes[0].primary, coverPalettes[0].secondary];
  expect(lights.map((hex) => hexToTriple(hex).map(Math.round).join(''))).toEqual(['010', '100']);
});

it('makes dark backgrounds and two different vivid lights from any cover', () => {
  const grey = fc.nat(255).map((level) => Uint8Array.of(level, level, level, 255));
  fc.assert(
    fc.property(fc.oneof(grey, fc.uint8Array({ minLength: 16, maxLength: 16 })), (data) => {
      const palettes = coverPalettes({ width: data.length / 4, height: 1, data });
      expect(new Set(palettes.map((palette) => JSON.stringify(palette))).size).toBe(4);
      for (const { background, primary, secondary } of palettes) {
        expect(Math.max(...hexToTriple(background))).toBeLessThan(0.2);
        expect(primary).not.toBe(secondary);
        for (const light of [primary, secondary].map(hexToTriple))
          expect(Math.max(...light) - Math.min(...light)).toBeGreaterThan(0.5);
      }
    }),
  );
});

it.each([
  ['#fff', 28],
  ['#000', 236],
])('mounts a see-through cover in %s on card of level %i', async (color, level) => {
  const coverFile = folderOf({ 'logo.png': picture(['#0000', '#0000', color]) })('logo.png');
  const { text } = await artworkOf({ text: { title: 'Title', coverFile } });
  const { data, width } = composeStrip(text.opening.sleeve, text.stamps, 0);
  expect([...data.subarray((10 * width + 10) * 4, (10 * width + 11) * 4)]).toEqual([level, level, level, 255]);
});
