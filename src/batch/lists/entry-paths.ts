import { stat } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { createRespeller } from '../../system/spelling.js';

/** Finds the file that a list's entry means. If there is none, `path` is the likeliest reading, for the message. */
export type FindEntry = (
  entry: string,
  folder: string,
) => Promise<{ path: string; isFolder?: boolean; found: boolean }>;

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
  const respelt = createRespeller();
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
