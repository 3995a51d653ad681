import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { builtInPresetNames } from '../../src/assets/preset-file.js';
import { findBackend } from '../../src/gl/backends.js';
import { createHeadlessRenderer } from '../../src/gl/context.js';
import { pinholeFromView } from '../../src/maths/pinhole.js';
import { createPainter } from '../../src/scene/painter.js';
import { kernelModule } from '../../src/system/package-files.js';
import { load, rigOf, savedGlb } from '../cast/rigs.js';
import { syntheticShow } from '../support/show.js';
import { artworkOf, folderOf } from '../text/support.js';

const [backend, renderer] = await findBackend(({ environment }) => createHeadlessRenderer(environment));
afterAll(() => backend.stop?.());

/** Large enough for a tile to be small beside a dancer, and no multiple of anything. */
const frame = { width: 1210, height: 682 };
const within = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((hundredths) => hundredths / 100);
const views = fc.record({
  position: fc.tuple(within(-4, 4), within(0.2, 3), within(1, 7)),
  lookAt: fc.tuple(within(-2, 2), within(0, 2), fc.constant(0)),
  fovDegrees: within(25, 90),
  rollDegrees: within(-40, 40),
});

/** Paints each moment with only the covered regions going through GL, and again with the whole picture. */
function expectSameAsWhole(show, numRuns) {
  const [regional, whole] = [0, 1].map(() => createPainter(renderer, kernelModule('pixels'), show, 'standard'));
  whole.stage.cover = (_pass, coverage) => coverage.addAll();
  const moments = fc.noBias(fc.tuple(within(0, show.score.durationSeconds - 1), fc.option(views, { freq: 2 })));
  fc.assert(
    fc.property(moments, ([seconds, view]) => {
      const options = { camera: view ? pinholeFromView(view, show) : undefined };
      return Buffer.compare(regional.paint(seconds, 'rgba', options), whole.paint(seconds, 'rgba', options)) === 0;
    }),
    { numRuns, endOnFailure: true },
  );
  for (const painter of [regional, whole]) painter.dispose();
}

test.each(builtInPresetNames())('%s loses no pixel outside the regions that it covers', async (preset) => {
  expectSameAsWhole(await syntheticShow({ preset, ...frame }), 16);
});

test('nor do the tallest ears, or text', async () => {
  const at = folderOf({ 'a.lrc': '[00:05]Some words\n[00:30]And some other words\n[01:00]' });
  const preset = { cast: { lead: { head: 'bunny' } }, text: { title: 'Title', lyricsFile: at('a.lrc') } };
  const { text } = await artworkOf({ ...preset, frame });
  expect(text.lyrics).toHaveLength(2);
  expectSameAsWhole(await syntheticShow({ preset, assets: { text }, ...frame }), 24);
});

test('nor does a character with long arms', async () => {
  const characters = [await load(await savedGlb(rigOf({ arms: 0.9 }).document))];
  const preset = { cast: { characters: [{ file: 'figure.glb' }] }, confetti: { mode: 'off' } };
  expectSameAsWhole(await syntheticShow({ preset, assets: { characters }, ...frame }), 24);
});

test.each(['x', 'y', 'z'])('nor does a prop that is deformed far along %s', async (axis) => {
  const preset = {
    cast: { visible: false },
    confetti: { mode: 'off' },
    prop: { appears: 'always' },
    deformers: {
      wave: { axis, amplitude: { min: 0, max: 0.3 } },
      ripple: { axis, amplitude: 1.5 },
      melt: { axis, amplitude: 1, speed: 0.13 },
    },
  };
  expectSameAsWhole(await syntheticShow({ preset, ...frame }), 16);
});
