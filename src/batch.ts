import { join, resolve } from 'node:path';
import pLimit from 'p-limit';
import { z } from 'zod';
import { checkTracks } from './batch/check.js';
import { openLedger } from './batch/ledger.js';
import { gatherTracks } from './batch/lists/gather.js';
import { trackOptions } from './batch/lists/job-list.js';
import { MANIFEST_NAME, readManifest, type TrackResult } from './batch/manifest.js';
import { nameTracks, usesTags } from './batch/names.js';
import { openOrderDesk } from './batch/orders.js';
import { cannotWrite } from './batch/ownership.js';
import { prepareFolders, settledEntries } from './batch/prepare.js';
import { openProducer } from './batch/producer.js';
import { isPending, renderTracks } from './batch/render-tracks.js';
import { GALLERY_NAME, galleryPage } from './batch/reports/gallery.js';
import { junitReport } from './batch/reports/junit.js';
import { checkReport, writeReport } from './batch/reports/markup.js';
import type { BatchProgress, Session } from './batch/session.js';
import { type Shard, shardOption, shareOf, workSeconds } from './batch/shard.js';
import { readTags, type Tags } from './batch/tags.js';
import type { NamedTrack, Track, TrackOptions } from './batch/track.js';
import { InputError } from './errors.js';
import { checkOptions, type RunOptions, runOptions } from './jobs/options.js';
import { type MakerOptions, makerOptions } from './open-maker.js';
import { folded } from './system/spelling.js';

export type { BatchProgress, TrackResult };

export interface BatchOptions extends TrackOptions, MakerOptions, Omit<RunOptions, 'onProgress' | 'confirmReplace'> {
  outDir: string;
  /** `I/N`: only the I-th of N parts of about equal length. */
  shard?: string;
  /** Writes a JUnit report here. */
  junit?: string;
  /** Checks everything and writes nothing. */
  dryRun?: boolean;
  onProgress?(progress: BatchProgress): void;
}

export interface BatchResult {
  /** One for each video of this run, in the list's order. */
  tracks: TrackResult[];
  manifestPath: string;
  galleryPath: string;
  elapsedSeconds: number;
}

const batchOptions = trackOptions.extend({
  ...runOptions.shape,
  ...makerOptions.shape,
  outDir: z.string().min(1, 'expected a folder'),
  shard: shardOption.optional(),
  junit: z.string().min(1, 'expected a path').optional(),
  dryRun: z.boolean().optional(),
});
const sourcesSchema = z.array(z.string().min(1)).min(1);
const TAG_READERS = 8;

/** Names every track of the list, and picks this shard's. */
async function assign(
  tracks: Track[],
  shard?: Shard,
  signal?: AbortSignal,
): Promise<[all: NamedTrack[], ours: NamedTrack[]]> {
  const tags = await pLimit(TAG_READERS).map(tracks, ({ audio, nameTemplate }) =>
    (shard || usesTags(nameTemplate)) && !signal?.aborted ? readTags(audio) : Promise.resolve<Tags>({}),
  );
  signal?.throwIfAborted();
  const named = nameTracks(tracks, tags);
  if (!shard) return [named, named];
  const weights = named.map(({ settings }, index) => workSeconds(settings, tags[index].seconds));
  return [named, shareOf(named, weights, shard)];
}

/** Says each thing once, though every track is ordered twice and many share their options. */
function withoutRepeats(onNote?: (note: string) => void): (note: string) => void {
  const said = new Set<string>();
  return (note) => said.has(note) || (said.add(note) && onNote?.(note));
}

/**
 * Renders playlists, job lists, folders, files and links into a folder, and skips what is up to date there. A bad
 * list or option rejects before anything is written; a bad track is `failed` in the result, and the rest go on.
 */
export async function batch(sources: string | readonly string[], options: BatchOptions): Promise<BatchResult> {
  const startedAt = performance.now();
  const elapsedSeconds = (): number => (performance.now() - startedAt) / 1000;
  const { outDir: folder, shard, junit, dryRun, force, signal } = checkOptions(batchOptions, options);
  const { data: given } = sourcesSchema.safeParse([sources].flat());
  if (!given) throw new InputError('Give at least one playlist, job list, folder, audio file or link.');
  const shared = Object.fromEntries(Object.entries(options).filter(([key]) => key in trackOptions.shape));
  const gathered = await gatherTracks(given, shared, signal);
  const [listed, ours] = await assign(gathered.tracks, shard, signal);
  const outputs = listed.flatMap((track) => track.outputs);

  const [manifestPath, galleryPath] = [join(folder, MANIFEST_NAME), join(folder, GALLERY_NAME)];
  const isJunit = (name: string): boolean => folded(resolve(folder, name)) === folded(resolve(junit ?? ''));
  if (junit && [MANIFEST_NAME, GALLERY_NAME, ...outputs].some(isJunit)) {
    throw cannotWrite(junit, 'the batch needs that name. Give --junit another');
  }
  const reports = junit ? [galleryPath, junit] : [galleryPath];
  for (const path of reports) await checkReport(path, force);
  const onNote = withoutRepeats(options.onNote);
  const session: Session = {
    ...{ folder, force, dryRun, signal, onNote },
    entries: await readManifest(folder, { force }),
    desk: openOrderDesk(folder, { signal, onNote }),
    onProgress: (progress) => options.onProgress?.(progress),
  };
  const surroundings = { listed, listPaths: gathered.listPaths, otherOutputs: [manifestPath, ...reports] };
  const checked = await checkTracks(ours, surroundings, session);
  const tracks = checked.tracks.flatMap(({ results }) => results);
  for (const track of tracks) if (!isPending(track)) session.onProgress({ stage: 'track', track });
  if (dryRun) return { tracks, manifestPath, galleryPath, elapsedSeconds: elapsedSeconds() };

  const toRender = checked.tracks.filter(({ results }) => results.some(isPending));
  const makerSettings = { ...options, onNote, onProgress: undefined };
  const producer = toRender.length > 0 ? await openProducer(makerSettings, checked.largestSize) : undefined;
  try {
    await producer?.ready();
    await prepareFolders([...reports, ...tracks.filter(isPending).map(({ output }) => join(folder, output))]);
    const ledger = openLedger(folder, outputs, force);
    try {
      await ledger.record(await settledEntries(tracks, session));
      if (producer) await renderTracks(toRender, producer, ledger, session);
    } finally {
      await ledger.close((entries) => writeReport(galleryPath, galleryPage(entries)));
      const suite = shard ? `swagmusic batch ${shard.index}/${shard.count}` : 'swagmusic batch';
      if (junit) await writeReport(junit, junitReport(suite, tracks, elapsedSeconds()));
    }
  } finally {
    await producer?.close();
  }
  return { tracks, manifestPath, galleryPath, elapsedSeconds: elapsedSeconds() };
}
