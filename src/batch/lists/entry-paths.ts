import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join } from 'node:path';

/** Finds the file that a list's entry means. If there is none, `path` is the likeliest reading, for the message. */
export type FindEntry = (
  entry: string,
  folder: string,
) => Promise<{ path: string; isFolder?: boolean; found: boolean }>;

/** The same for names that macOS or Windows take to be the same. */
export const folded = (name: string): string => name.normalize('NFD').toUpperCase().toLowerCase().normalize('NFC');

export const isUrl = (entry: string): boolean => /^(?!file:)[a-z][a-z\d+.-]+:\/\//i.test(entry);

export const within = (folder: string, path: string): string => (isAbsolute(path) ? path : join(folder, path));

export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** What an entry may mean, the likeliest first: a name can really hold `%`, `\` or quotes. */
function readings(entry: string): string[] {
  const bare = entry.replace(/^"(.*)"$/s, '$1');
  if (/^file:/i.test(bare)) {
    const path = bare.replace(/^file:(\/\/localhost(?=\/)|\/\/(?=\/|[a-z]:))?/i, '').replace(/^\/(?=[a-z]:)/i, '');
    return [percentDecoded(path), path];
  }
  const slashed = bare.replaceAll('\\', '/');
  return [...new Set([entry, slashed, percentDecoded(slashed)])];
}

export function createEntryFinder(): FindEntry {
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

  /** The path as it is spelt on disk, where that differs only in Unicode form or letter case and leaves no doubt. */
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

  return async (entry, folder) => {
    const paths = readings(entry).map((reading) => within(folder, reading));
    for (const spell of [async (path: string) => path, respelt]) {
      for (const reading of paths) {
        const path = await spell(reading);
        const stats = path && (await stat(path).catch(() => undefined));
        if (path && stats) return { path, isFolder: stats.isDirectory(), found: true };
      }
    }
    return { path: paths[0], found: false };
  };
}
