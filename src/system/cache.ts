import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { explainFileError } from './file-errors.js';
import { writeWhole } from './output-file.js';
import { buildId } from './package-files.js';

const DEFAULT_LIMIT_MEGABYTES = 2048;
/** The shelves whose files can all be made again, and so count towards the limit. */
const SHELVES = ['scores', 'downloads', 'models', 'tags'] as const;
const CHECKSUM_BYTES = 32;

/** Trimming reads the whole cache, so a long batch does it only now and then. */
let bytesSinceTrim = Number.POSITIVE_INFINITY;

export type Shelf = (typeof SHELVES)[number];

export function cacheFolder(...within: string[]): string {
  const { SWAGMUSIC_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return resolve(SWAGMUSIC_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'swagmusic'), ...within);
}

export function cacheLimitBytes(): number {
  return (Number(process.env.SWAGMUSIC_CACHE_MB) || DEFAULT_LIMIT_MEGABYTES) * 2 ** 20;
}

/** A short hash of plain data, typed arrays included. */
export function hashOf(...values: unknown[]): string {
  const hash = createHash('sha256');
  const text = JSON.stringify(values, function (this: Record<string, unknown>, key, value) {
    const original = this[key];
    if (!ArrayBuffer.isView(original)) return value;
    hash.update(new Uint8Array(original.buffer, original.byteOffset, original.byteLength));
    return original.byteLength;
  });
  return hash.update(text).digest('hex').slice(0, 32);
}

export async function hashFile(path: string, signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest('hex').slice(0, 32);
}

const checksum = (bytes: Uint8Array): Buffer => createHash('sha256').update(bytes).digest();

/** The plain data that this build stored under `key`, or else what `make` gives. A damaged entry is made again. */
export async function cached<T>(
  shelf: Shelf,
  key: unknown,
  make: () => Promise<T>,
  onNote?: (note: string) => void,
): Promise<T> {
  const path = cacheFolder(
    shelf,
    hashOf(buildId(shelf === 'scores' ? 'analysis' : 'product'), process.versions.v8, key),
  );
  const stored = await readFile(path).catch(() => undefined);
  if (stored && checksum(stored.subarray(CHECKSUM_BYTES)).equals(stored.subarray(0, CHECKSUM_BYTES))) {
    await markUsed(path);
    return deserialize(stored.subarray(CHECKSUM_BYTES));
  }
  const value = await make();
  try {
    const bytes = serialize(value);
    await writeWhole(path, (partial) => writeFile(partial, [checksum(bytes), bytes]));
    bytesSinceTrim += bytes.length;
    if (bytesSinceTrim > cacheLimitBytes() / 20) await trimCache(path);
  } catch (error) {
    onNote?.(`Going on without the cache in ${cacheFolder()}: ${explainFileError(error)}`);
  }
  return value;
}

export function markUsed(path: string): Promise<void> {
  return utimes(path, new Date(), new Date()).catch(() => {});
}

/** Removes the least recently used entries, other than `keepPath`, until the cache is within its limit. */
export async function trimCache(keepPath: string): Promise<void> {
  bytesSinceTrim = 0;
  const entries: { path: string; size: number; usedAt: number }[] = [];
  for (const shelf of SHELVES) {
    // Only names of our own making: the user may have pointed the cache at a folder with other things in it.
    const names = (await readdir(cacheFolder(shelf)).catch(() => [])).filter((name) => /^[0-9a-f]{32}\b/.test(name));
    for (const path of names.map((name) => cacheFolder(shelf, name))) {
      const stats = await stat(path).catch(() => undefined);
      if (stats?.isFile()) entries.push({ path, size: stats.size, usedAt: stats.mtimeMs });
    }
  }
  let room = cacheLimitBytes();
  for (const { path, size } of entries.sort((a, b) => b.usedAt - a.usedAt)) {
    room -= size;
    if (room < 0 && path !== keepPath) await rm(path, { force: true });
  }
}
