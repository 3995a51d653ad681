import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** The same for names that macOS or Windows take to be the same. */
export const folded = (name: string): string => name.normalize('NFD').toUpperCase().toLowerCase().normalize('NFC');

/** Gives a path as it is spelt on disk, where that differs only in Unicode form or letter case and leaves no doubt. */
export function createRespeller(): (path: string) => Promise<string | undefined> {
  const listings = new Map<string, Map<string, string[]>>();

  async function listing(folder: string): Promise<Map<string, string[]>> {
    const known = listings.get(folder);
    if (known) return known;
    const names = new Map<string, string[]>();
    for (const name of await readdir(folder).catch(() => [])) {
      names.set(folded(name), [...(names.get(folded(name)) ?? []), name]);
    }
    listings.set(folder, names);
    return names;
  }

  async function respelt(path: string): Promise<string | undefined> {
    const name = basename(path);
    if (name === '' || name === '.' || name === '..') return path;
    const folder = await respelt(dirname(path));
    if (folder === undefined) return undefined;
    const alike = (await listing(folder)).get(folded(name)) ?? [];
    const match =
      alike.find((other) => other === name) ??
      alike.find((other) => other.normalize() === name.normalize()) ??
      (alike.length === 1 ? alike[0] : undefined);
    return match && join(folder, match);
  }

  return respelt;
}
