import { expect, test } from 'vitest';
import { builtInPresetNames } from '../../src/assets/preset-file.js';
import '../../src/testing.js';
import { drawShow, syntheticShow } from '../support/show.js';

/** In the middle of a move, soon after the drop. */
const SECONDS = 34.3;

test.each(builtInPresetNames())('%s looks as it did', async (preset) => {
  expect(await drawShow(await syntheticShow({ preset, width: 384, height: 216 }), SECONDS)).toMatchFrameSnapshot(
    preset,
  );
});
