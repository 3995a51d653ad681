import { z } from 'zod';
import { LIBRARY_NAMES } from '../../../dance/moves/library.js';
import { presetSchema } from '../../../show/preset.js';
import { isFields } from '../../../show/preset-fields.js';

/** The part of JSON Schema that controls are made from. */
export interface Schema {
  type?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: string[];
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  anyOf?: Schema[];
  items?: Schema | false;
  prefixItems?: Schema[];
  properties?: Record<string, Schema>;
}

/** Shows one value, and reports what the user makes of it. */
export interface Control {
  element: HTMLElement;
  show(value: unknown): void;
}

/** `name` is what a screen reader calls it. `set` is given a function, because reading an entry can fail. */
export type ControlMaker = (schema: Schema, name: string, set: (read: () => unknown) => void) => Control;

export const PRESET_SCHEMA = z.toJSONSchema(presetSchema, { io: 'input' }) as Schema;

export function schemaAt(path: string): Schema {
  return path.split('.').reduce((schema, key) => schema.properties?.[key] ?? {}, PRESET_SCHEMA);
}

export function valueAt(data: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (isFields(value) ? value[key] : undefined), data);
}

/** `swingDegrees` becomes "Swing degrees". The names of matrices and vectors keep their case. */
export function labelOf(key: string): string {
  if (key.length === 1) return key;
  return key[0].toUpperCase() + key.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

// The schema takes any name, because a preset may add moves. A menu of the library's is more help.
schemaAt('dance.moves').items = { enum: LIBRARY_NAMES.toSorted() };
