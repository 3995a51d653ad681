import { stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { unescape as decodePercents } from 'node:querystring';
import { InputError } from '../errors.js';
import { createRespeller } from '../system/spelling.js';
import { readUserFile } from '../system/user-file.js';
import type { Loading } from './loading.js';

export const MAX_MODEL_MEGABYTES = 256;

/** Where a file that a model names may be. An absolute path is one on its author's machine, so only its name counts. */
function placesOf(modelPath: string, reference: string): string[] {
  const spellings = [decodePercents(reference), reference].map((text) => text.replaceAll('\\', '/'));
  const folders = ['', 'textures', `${basename(modelPath, extname(modelPath))}.fbm`];
  return [
    ...spellings.filter((text) => !/^([a-z]+:|\/)/i.test(text)),
    ...spellings.flatMap((text) => folders.map((folder) => join(folder, basename(text)))),
  ].map((relative) => join(dirname(modelPath), relative));
}

const isFile = async (path: string): Promise<boolean> => Boolean((await stat(path).catch(() => undefined))?.isFile());

/** Reads a texture or a buffer that a model names. `source` starts a message, such as "The character a.gltf". */
export async function readSideFile(
  modelPath: string,
  reference: string,
  source: string,
  loading: Loading,
): Promise<Buffer> {
  const shown = JSON.stringify(reference.slice(0, 200));
  if (/^(?!file:)[a-z][a-z0-9+.-]+:\/\//i.test(reference)) {
    throw new InputError(
      `${source} points to the link ${shown}. Models fetch nothing: export it with its files inside.`,
    );
  }
  const respelt = createRespeller();
  for (const place of placesOf(modelPath, reference)) {
    const path = (await isFile(place)) ? place : await respelt(place);
    if (!path || !(await isFile(path))) continue;
    loading.onInput(path);
    return readUserFile(path, 'file', MAX_MODEL_MEGABYTES);
  }
  const role = /\.bin$/i.test(reference) ? 'data file' : 'texture';
  throw new InputError(`${source} needs the ${role} ${shown}, which is missing. Put it beside the model.`);
}
