import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../errors.js';
import { explainFileError } from '../../system/file-errors.js';
import { folded } from '../../system/spelling.js';
import { MANIFEST_FILES, readManifest } from '../manifest.js';

const AUDIO = /\.(mp[23]|m4[ab]|aac|flac|wav|w64|ogg|oga|opus|aif[fc]?|wma|ape|wv|caf|mka|weba|ac3|dsf|mpc|tta|au)$/i;
const VIDEO = /\.(mp4|m4v|mov|mkv|webm)$/i;

const stemOf = (name: string): string => name.replace(/\.[^.]*$/, '');
const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** Track 2 comes before track 10. No locale is asked, so that every machine finds the same order. */
function inNaturalOrder<T extends { name: string }>(items: T[]): T[] {
  return items
    .map((item) => ({ item, key: folded(item.name).replace(/\d+/g, (digits) => digits.padStart(20, '0')) }))
    .sort((a, b) => compare(a.key, b.key) || compare(a.item.name, b.item.name))
    .map(({ item }) => item);
}

/** The songs in a folder and below. A video is one too, unless a batch made it or it lies beside its own song. */
export async function* songsIn(
  folder: string,
  visited = new Set<string>(),
  madeHere = new Set<string>(),
): AsyncGenerator<string> {
  const refuse = (cause: unknown): never => {
    throw new InputError(`Cannot read the folder ${folder}: ${explainFileError(cause)}.`, { cause });
  };
  const real = await realpath(folder).catch(refuse);
  if (visited.has(real)) return;
  visited.add(real);
  const items = await readdir(folder, { withFileTypes: true }).catch(refuse);
  if (items.some(({ name }) => MANIFEST_FILES.includes(name))) {
    const entries = await readManifest(folder).catch(() => undefined);
    for (const { output, video } of entries?.values() ?? []) if (video) madeHere.add(join(folder, output));
  }
  const songStems = new Set(items.flatMap(({ name }) => (AUDIO.test(name) ? stemOf(name) : [])));
  for (const item of inNaturalOrder(items.filter(({ name }) => !/^(\.|__MACOSX$|node_modules$)/.test(name)))) {
    const path = join(folder, item.name);
    const stats = item.isSymbolicLink() ? await stat(path).catch(() => undefined) : item;
    if (stats?.isDirectory()) yield* songsIn(path, visited, madeHere);
    else if (AUDIO.test(path)) yield path;
    else if (VIDEO.test(path) && !madeHere.has(path) && !songStems.has(stemOf(item.name))) yield path;
  }
}
