import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../errors.js';
import { readUserText } from '../system/user-file.js';

export const MANIFEST_NAME = 'manifest.json';
/** Entries that are newer than the manifest, one a line. Only a run that is under way or was killed has any. */
export const JOURNAL_NAME = '.manifest-journal';
export const MANIFEST_FILES = [MANIFEST_NAME, JOURNAL_NAME];
export const MANIFEST_VERSION = 1;
const MAX_MEGABYTES = 480;

const videoSchema = z.object({
  /** Of the file's bytes. A file with another hash is not the batch's to replace. */
  hash: z.string(),
  /** Of the video that this one took the place of, which a run killed at that moment leaves. */
  replacedHash: z.string().optional(),
  audioHash: z.string(),
  /** Of everything else that the video depends on. */
  settingsHash: z.string(),
  /** Where the song lay, as seen from the output folder. */
  song: z.string(),
  title: z.string(),
  artist: z.string().optional(),
  width: z.number(),
  height: z.number(),
  durationSeconds: z.number(),
  bytes: z.number(),
  poster: z.string().regex(/^posters\/[0-9a-f]{32}\.jpg$/),
});

const entrySchema = z.object({
  input: z.string(),
  output: z.string(),
  status: z.enum(['rendered', 'skipped', 'failed']),
  error: z.string().nullable(),
  video: videoSchema.optional(),
});

const manifestSchema = z.object({ version: z.literal(MANIFEST_VERSION), tracks: z.array(entrySchema) });

/** The file that a batch made under an entry's name. A failure leaves the earlier one in place. */
export type MadeVideo = z.output<typeof videoSchema>;
export type Entry = z.output<typeof entrySchema>;
/** By output. */
export type Entries = Map<string, Entry>;

/** One video of a run. It is `pending` in a dry run, if it would be rendered. */
export interface TrackResult extends Omit<Entry, 'status'> {
  status: Entry['status'] | 'pending';
  elapsedSeconds?: number;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function readListed(path: string): Promise<Entry[]> {
  if (!existsSync(path)) return [];
  const data = parseJson(await readUserText(path, 'manifest', MAX_MEGABYTES));
  const manifest = manifestSchema.safeParse(data);
  if (manifest.success) return manifest.data.tracks;
  const isNewer = z.object({ version: z.int().gt(MANIFEST_VERSION), tracks: z.array(z.unknown()) }).safeParse(data);
  throw new InputError(
    isNewer.success
      ? `${path} is from a newer swagmusic. Update this one, or add --force to start afresh.`
      : `${path} is damaged, or is not a batch's manifest. Choose another --out-dir, or add --force to replace it.`,
  );
}

/** What a folder's manifest and journal say. Of two entries for one output, the later counts. */
export async function readManifest(folder: string, { force = false } = {}): Promise<Entries> {
  // Read first, since another run moves entries from the journal to the manifest. Its last line may be torn.
  const journal = await readFile(join(folder, JOURNAL_NAME), 'utf8').catch(() => '');
  const recent = journal.split('\n').flatMap((line) => (line && entrySchema.safeParse(parseJson(line)).data) || []);
  const listed = await readListed(join(folder, MANIFEST_NAME)).catch((error) => (force ? [] : Promise.reject(error)));
  return new Map([...listed, ...recent].map((entry) => [entry.output, entry]));
}
