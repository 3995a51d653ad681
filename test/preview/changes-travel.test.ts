import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { builtInPresetNames, loadPreset } from '../../src/assets/preset-file.js';
import { pinholeFromView, worldToImage } from '../../src/maths/pinhole.js';
import { changesBetween, withChanges } from '../../src/preview/changes.js';
import { viewOf, walked, walkerAt } from '../../src/preview/page/walking.js';
import { assignmentsOf, quoted, shortPath } from '../../src/preview/server/command.js';
import { fromWire, toWire } from '../../src/preview/wire.js';

const presetOf = async (choice) => (await loadPreset(choice)).preset;

async function expectBothWays(name, wanted) {
  const base = await presetOf({ preset: name });
  const changes = changesBetween(base, wanted);
  expect(await presetOf({ preset: name, set: assignmentsOf(changes) })).toEqual({
    ...wanted,
    description: base.description,
  });
  expect(await presetOf({ preset: { extends: name, ...changes } })).toEqual(wanted);
}

test('any look can be reached from another, both by --set and by extends', async () => {
  const names = builtInPresetNames();
  for (const [at, name] of names.entries()) await expectBothWays(name, await presetOf({ preset: names.at(at - 1) }));
});

test('text stays text through --set, even while the other fields are not yet valid', async () => {
  const base = await presetOf({});
  const awkward = fc.constantFrom('null', ' true', '12', '1e-3', '[a', '{}', '#fff', '', 'a\nb', 'a=b', 'No');
  const keyframes = [{ at: 0, position: [0, 1, 5], lookAt: [0, 1, 0] }];
  await fc.assert(
    fc.asyncProperty(fc.oneof(awkward, fc.string({ unit: 'grapheme' })), (words) => {
      const changes = {
        camera: { mode: 'keyframes', keyframes },
        deformers: { wave: { amplitude: 0.1 } },
        text: { title: words, closingLine: words },
      };
      return expectBothWays('swag', withChanges(base, changes));
    }),
  );
});

test('changes hold only what differs, and null for what was cleared', () => {
  const base = { a: { same: 1, changed: 2, cleared: 3 }, b: { list: [1] } };
  expect(changesBetween(base, { a: { same: 1, changed: 5 }, b: { list: [1] } })).toEqual({
    a: { changed: 5, cleared: null },
  });
});

test('a shell reads quoted words back as they were', () => {
  const words = ['$(id)', '`id`', "it's", '*', '~', '#a', 'a b', '', '{a,b}', 'a;b', '!!', '\\'];
  words.push(...fc.sample(fc.string({ unit: 'grapheme' }), 200));
  const command = `printf '%s\\0' ${words.map((word) => quoted(word, 'linux')).join(' ')}`;
  expect(execFileSync('sh', ['-c', command], { encoding: 'utf8' }).split('\0').slice(0, -1)).toEqual(words);
  expect(quoted("it's", 'win32')).toBe("'it''s'");
  expect(shortPath('-o.mp3')).toBe('./-o.mp3');
});

test('plain data and typed arrays cross the wire unchanged', async () => {
  const leaf = fc.oneof(fc.uint8Array(), fc.int8Array(), fc.uint32Array(), fc.float32Array(), fc.string());
  await fc.assert(
    fc.asyncProperty(fc.array(leaf), async (items) => {
      const data = { items, never: Infinity, none: null, part: Uint16Array.of(1, 2, 3).subarray(1) };
      const bytes = await new Blob(toWire({ ...data, buffer: Buffer.from('a') })).arrayBuffer();
      expect(fromWire(bytes)).toEqual({ ...data, buffer: Uint8Array.of(97) });
    }),
  );
});

test("the free camera sets out from the show's camera, and walks the way it looks", () => {
  const size = { width: 640, height: 360 };
  const within = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((tenths) => tenths / 10);
  fc.assert(
    fc.property(within(-6, 6), within(0.5, 3), within(1, 6), within(20, 90), (x, y, z, fovDegrees) => {
      const [lookAt, aside] = [
        [0, 1, 0],
        [0.2, 1.2, 0],
      ];
      const camera = pinholeFromView({ position: [x, y, z], lookAt, fovDegrees }, size);
      const walker = walkerAt(camera, size);
      const [before, after] = [camera, pinholeFromView(viewOf(walker), size)].map((each) => worldToImage(each, aside));
      expect(Math.hypot(before.x - after.x, before.y - after.y)).toBeLessThan(0.5);
      const { position } = walked(walker, [0, 0, 0.5]);
      expect(Math.hypot(position[0], position[2])).toBeCloseTo(Math.hypot(x, z) - 0.5);
    }),
  );
});
