import { z } from 'zod';
import { confettiSettings } from '../confetti/settings.js';
import { danceSettings } from '../dance/settings.js';
import { deformerSettings } from '../deform/settings.js';
import { cameraSettings } from './settings/camera.js';
import { castSettings } from './settings/cast.js';
import { paletteSettings } from './settings/palette.js';
import { propSettings } from './settings/prop.js';
import { stageSettings } from './settings/stage.js';
import { textSettings } from './settings/text.js';

export const presetSchema = z.strictObject({
  version: z.literal(1).default(1).describe("The preset format's version."),
  description: z.string().max(500).default('').describe('One line for `swagmusic presets`.'),
  stage: stageSettings.prefault({}),
  palette: paletteSettings.prefault({}),
  camera: cameraSettings.prefault({}),
  cast: castSettings.prefault({}),
  dance: danceSettings.prefault({}),
  confetti: confettiSettings.prefault({}),
  prop: propSettings.prefault({}),
  deformers: deformerSettings.prefault({}),
  text: textSettings.prefault({}),
});

/** A look, with every default filled in. */
export type Preset = z.output<typeof presetSchema>;
/** A look as it is written: any fields, over the preset that it extends. */
export type PresetInput = z.input<typeof presetSchema> & { extends?: string };
