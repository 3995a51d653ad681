import { readdir, stat } from 'node:fs/promises';
import { join, parse, resolve } from 'node:path';

/** A folder's file names, by their folded form. */
type Listing = Map<string, string[]>;

const KEPT_FOLDERS = 16;
/** Some file systems keep times this coarsely, so a folder changed more recently could change again unnoticed. */
const SETTLED_MILLISECONDS = 2000;
const kept = new Map<string, { changedMs: number; listing: Listing }>();

const folded = (name: string): string => name.normalize('NFC').toLowerCase();

const named = (stems: string[], extensions: string[]): string[] =>
  stems.flatMap((stem) => extensions.map((extension) => folded(`${stem}.${extension}`)));

/** Kept until the folder changes, so that a batch over one large folder does not read it again for every song. */
async function listingOf(folder: string): Promise<Listing> {
  const { ctimeMs: changedMs } = await stat(folder);
  const before = kept.get(folder);
  if (before?.changedMs === changedMs) return before.listing;
  const settled = Date.now() - changedMs > SETTLED_MILLISECONDS;
  const listing: Listing = new Map();
  for (const file of await readdir(folder))
    listing.set(folded(file), [...(listing.get(folded(file)) ?? []), file].sort());
  if (kept.size >= KEPT_FOLDERS) kept.clear();
  if (settled) kept.set(folder, { changedMs, listing });
  return listing;
}

/** The lyrics and the covers in a song's folder, in any letter case, best first. */
export async function filesBeside(songPath: string): Promise<Record<'lyrics' | 'covers', string[]>> {
  const { dir, name, base } = parse(songPath);
  const listing = await listingOf(resolve(dir)).catch(() => undefined);
  const find = (wanted: string[]): string[] =>
    [...new Set(wanted)].flatMap((key) => listing?.get(key) ?? []).map((file) => join(dir, file));
  return {
    lyrics: find(named([name, base], ['lrc', 'vtt', 'srt'])),
    // A PNG with the song's own name is as likely a frame or a sheet that was made from it.
    covers: find([
      ...named([name], ['jpg', 'jpeg', 'webp']),
      ...named(['cover', 'folder', 'front'], ['jpg', 'jpeg', 'png', 'webp']),
    ]),
  };
}
