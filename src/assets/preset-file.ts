import { readdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../errors.js';
import { type Preset, type PresetInput, presetSchema } from '../show/preset.js';
import { type Fields, isFields, mapFiles, mergeFields, withField } from '../show/preset-fields.js';
import { suggestion, validate } from '../show/validate.js';
import { packageFile } from '../system/package-files.js';
import { parseData, readDataFile } from './data-file.js';

export interface PresetChoice {
  /** A built-in name, the path of a JSON or YAML file, or the fields themselves. */
  preset?: string | PresetInput;
  /** Overrides, each `path=value`. */
  set?: readonly string[];
}

export interface LoadedPreset {
  /** Its paths are absolute. */
  preset: Preset;
  /** The preset files that were read, and the files that they name. */
  files: string[];
}

export const DEFAULT_PRESET = 'swag';
const MAX_EXTENDS_DEPTH = 16;
const MAX_PRESET_MEGABYTES = 0.25;

export function builtInPresetNames(): string[] {
  const names = readdirSync(packageFile('presets')).flatMap((file) => /^([\w-]+)\.json$/.exec(file)?.[1] ?? []);
  return [DEFAULT_PRESET, ...names.filter((name) => name !== DEFAULT_PRESET).sort()];
}

/** A bare word is a built-in's name, so that a stray file can never change what a name means. */
function presetPath(name: string, folder: string): string {
  if (/[./\\]/.test(name)) return resolve(folder, name);
  const names = builtInPresetNames();
  if (names.includes(name.toLowerCase())) return packageFile(`presets/${name.toLowerCase()}.json`);
  throw new InputError(`There is no preset "${name}".${suggestion(name, names)} A file needs its extension or "./".`);
}

/** Each layer is checked as it is added, so that a message can name the file at fault. */
async function flatten(choice: string | Fields, folder: string, chain: string[]): Promise<Fields> {
  const path = typeof choice === 'string' ? presetPath(choice, folder) : undefined;
  if (path && chain.includes(path)) throw new InputError(`The preset ${path} extends itself.`);
  if (path && chain.push(path) > MAX_EXTENDS_DEPTH) {
    throw new InputError(`The preset ${chain[0]} extends more than ${MAX_EXTENDS_DEPTH} deep.`);
  }
  const source = path ? `the preset ${path}` : 'the preset';
  const data = path ? await readDataFile(path, 'preset', MAX_PRESET_MEGABYTES) : choice;
  if (!isFields(data)) throw new InputError(`In ${source}, expected fields such as {"extends": "swag"}.`);
  const { extends: named, $schema: _, ...own } = data;
  const parent = named ?? undefined;
  if (parent !== undefined && typeof parent !== 'string')
    throw new InputError(`In ${source}, "extends" must be one name or path.`);
  const home = path ? dirname(path) : folder;
  const inherited = parent === undefined ? {} : await flatten(parent, home, chain);
  const fields = mergeFields(
    inherited,
    mapFiles(own, (file) => resolve(home, file)),
  );
  validate(presetSchema, fields, (field) => `In ${source}, the field "${field}"`);
  return fields;
}

/** What is in quotes already is left as it is. */
function withColorsQuoted(text: string): string {
  const quotedOrColor = /"(?:[^"\\]|\\.)*"|'[^']*'|(?<=[[,:]\s*)(#[0-9a-f]{3,6})(?=\s*[,\]}])/gi;
  return text.replace(quotedOrColor, (match, color) => (color ? `"${color}"` : match));
}

/** `--set` text is YAML, but a colour's `#` is no comment, and text that a field takes as it is stays text. */
function applySet(fields: Fields, assignment: string): Fields {
  const [, path, text] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(assignment) ?? [];
  if (!path) throw new InputError(`--set ${assignment}: expected path=value, such as confetti.mode=off.`);
  const keys = path.replace(/\[(\d+)\]/g, '.$1').split('.');
  const asText = withField(fields, keys, text) as Fields;
  if (text.startsWith('#') || text === '' || (text !== 'null' && presetSchema.safeParse(asText).success)) return asText;
  const isData = /^\s*([[{]|(-?[\d.]+(e-?\d+)?|true|false|null)\s*$)/i.test(text);
  return isData ? (withField(fields, keys, parseData(withColorsQuoted(text), `--set ${path}`)) as Fields) : asText;
}

/** Reads a preset and all that it extends, then applies `set` and `overrides`. */
export async function loadPreset(
  { preset = DEFAULT_PRESET, set = [] }: PresetChoice,
  overrides: Fields = {},
): Promise<LoadedPreset> {
  const files: string[] = [];
  const filled = presetSchema.parse(await flatten(preset, process.cwd(), files));
  const fields = mergeFields(set.reduce(applySet, filled), overrides);
  const checked = validate(presetSchema, fields, (field) => `The preset field "${field}"`);
  const absolute = mapFiles(checked, (file) => files[files.push(resolve(file)) - 1]);
  return { preset: absolute, files };
}
