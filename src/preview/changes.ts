import { type Preset, presetSchema } from '../show/preset.js';
import { type Fields, isFields, mergeFields } from '../show/preset-fields.js';
import { validate } from '../show/validate.js';

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The fewest fields that, merged over `base`, give `edited`. */
export function changesBetween(base: Fields, edited: Fields): Fields {
  const [before, after] = [base, edited].map((fields) => new Map(Object.entries(fields)));
  const changes = new Map<string, unknown>();
  for (const key of new Set([...after.keys(), ...before.keys()])) {
    const [from, to] = [before.get(key), after.get(key)];
    if (isFields(from) && isFields(to)) {
      const inner = changesBetween(from, to);
      if (Object.keys(inner).length > 0) changes.set(key, inner);
    } else if (!isSame(from, to)) changes.set(key, to ?? null);
  }
  return Object.fromEntries(changes);
}

export function checkPreset(fields: unknown): Preset {
  return validate(presetSchema, fields, (field) => `The field "${field}"`);
}

export function withChanges(base: Preset, changes: Fields): Preset {
  return checkPreset(mergeFields(base, changes));
}

/** Differs between two presets if they need different models. */
export function modelsKey({ cast, prop }: Preset): string {
  const mesh = prop.meshFile && [prop.meshFile, prop.meshUp, prop.material.finish];
  return JSON.stringify([cast.visible ? cast.characters : [], mesh]);
}
