import { z } from 'zod';
import { builtInPresetNames, loadPreset, type PresetChoice } from './assets/preset-file.js';
import { type Preset, presetSchema } from './show/preset.js';

/** A preset with all that it extends, its overrides and every default filled in. */
export async function resolvePreset(choice: PresetChoice = {}): Promise<Preset> {
  return (await loadPreset(choice)).preset;
}

export function listPresets(): Promise<{ name: string; description: string }[]> {
  return Promise.all(
    builtInPresetNames().map(async (name) => ({
      name,
      description: (await resolvePreset({ preset: name })).description,
    })),
  );
}

/** The JSON Schema of a preset file, for editors. */
export function presetJsonSchema(): object {
  const file = presetSchema.extend({
    $schema: z.string().optional(),
    extends: z.string().optional().describe('A built-in preset, or a file relative to this one.'),
  });
  return { ...z.toJSONSchema(file, { io: 'input' }), title: 'swagmusic preset' };
}
