import { resolve } from 'node:path';
import type { CharacterModel } from '../show/models/character-model.js';
import type { CastSettings, CharacterChoice } from '../show/settings/cast.js';
import { cached, hashOf } from '../system/cache.js';
import { readUserFile } from '../system/user-file.js';
import type { Loading } from './loading.js';
import { MAX_MODEL_MEGABYTES } from './model-files.js';

interface Conversion {
  model: CharacterModel;
  notes: string[];
  sideFiles: string[];
  sideHashes: string[];
}

const contentOf = async (path: string): Promise<string> =>
  hashOf(await readUserFile(path, 'character', MAX_MODEL_MEGABYTES));
const contentsOf = (paths: string[]): Promise<string[]> =>
  Promise.all(paths.map((path) => contentOf(path).catch(() => 'missing')));

async function loadCharacter(path: string, choice: CharacterChoice, loading: Loading): Promise<CharacterModel> {
  async function convert(): Promise<Conversion> {
    const [notes, sideFiles]: string[][] = [[], []];
    const { convertCharacter } = await import('./characters/convert.js');
    const model = await convertCharacter(path, choice, {
      onInput: (file) => sideFiles.push(resolve(file)),
      onNote: (note) => notes.push(note),
    });
    return { model, notes, sideFiles, sideHashes: await contentsOf(sideFiles) };
  }
  const key = ['character', resolve(path), await contentOf(path), choice];
  // Only a conversion tells which textures a file needs. If they have changed since, they become part of the key.
  let conversion = await cached('models', key, convert, loading.onNote);
  const sideHashes = await contentsOf(conversion.sideFiles);
  if (sideHashes.join() !== conversion.sideHashes.join())
    conversion = await cached('models', [key, sideHashes], convert, loading.onNote);
  for (const file of conversion.sideFiles) loading.onInput(file);
  for (const note of conversion.notes) loading.onNote?.(note);
  return conversion.model;
}

/** A model for each of the preset's characters that names a file, in order. */
export async function loadCharacters(
  { characters, visible }: CastSettings,
  loading: Loading,
): Promise<CharacterModel[]> {
  const models: CharacterModel[] = [];
  if (!visible && characters.length > 0)
    loading.onNote?.('The characters are left out, because cast.visible is false.');
  for (const choice of visible ? characters : []) {
    if (choice.file) models.push(await loadCharacter(choice.file, choice, loading));
  }
  return models;
}
