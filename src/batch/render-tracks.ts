import { setMaxListeners } from 'node:events';
import { rename, rm, stat } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { messageOf, SetupError } from '../errors.js';
import type { RunOptions } from '../jobs/options.js';
import type { VideoOrder } from '../jobs/video-order.js';
import { hashFile } from '../system/cache.js';
import { partialPathIn } from '../system/output-file.js';
import type { CheckedTrack } from './check.js';
import { createGate } from './gate.js';
import type { Ledger } from './ledger.js';
import type { Entry, MadeVideo, TrackResult } from './manifest.js';
import { createMeter } from './meter.js';
import { hashIfReplaceable, songFrom } from './ownership.js';
import { removePosterIfUnchanged, savePoster } from './poster.js';
import type { Producer } from './producer.js';
import type { Session } from './session.js';
import { readTags } from './tags.js';

export const isPending = ({ status }: TrackResult): boolean => status === 'pending';

/** Renders every pending video, and goes on past one that fails. Each is recorded as soon as it is whole. */
export async function renderTracks(
  tracks: readonly CheckedTrack[],
  producer: Producer,
  ledger: Ledger,
  { folder, desk, force, signal: runSignal, onProgress, onNote }: Session,
): Promise<void> {
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(runSignal ? [runSignal] : [])]);
  setMaxListeners(0, signal);
  const meterFor = createMeter(
    tracks.flatMap(({ results }) => results.filter(isPending)).length,
    tracks.reduce((sum, { workSeconds }) => sum + workSeconds, 0),
    onProgress,
  );

  async function make(
    order: VideoOrder,
    audio: string,
    result: TrackResult,
    rank: number,
    run: RunOptions,
  ): Promise<Entry> {
    const { input, output, video: earlier } = result;
    const { song, preset } = order.material;
    const partial = partialPathIn(dirname(order.path)) + extname(order.path);
    try {
      const product = await producer.produce({ ...order, path: partial }, rank, run);
      const tags = await readTags(song.path);
      const { width, height, durationSeconds } = product.video;
      const video: MadeVideo = {
        hash: await hashFile(partial),
        // Asked again, since hours may have passed.
        replacedHash: await hashIfReplaceable(order.path, earlier, { force }),
        audioHash: product.audioHash,
        settingsHash: order.key,
        song: songFrom(folder, audio),
        title: preset.text.title || song.title || tags.title || song.name,
        artist: preset.text.artist || song.artist || tags.artist,
        ...{ width, height, durationSeconds, bytes: (await stat(partial)).size },
        poster: await savePoster(folder, output, product.poster),
      };
      const entry: Entry = { input, output, status: 'rendered', error: null, video };
      // Recorded before it takes its name, so that no kill leaves a video that the manifest does not know.
      await ledger.record([entry]);
      await rename(partial, order.path);
      if (earlier && earlier.poster !== video.poster) await removePosterIfUnchanged(folder, output, earlier.poster);
      return entry;
    } finally {
      await rm(partial, { force: true });
    }
  }

  async function fail({ input, output, video }: TrackResult, error: unknown): Promise<Entry> {
    signal.throwIfAborted();
    // Every other track would meet the same.
    if (error instanceof SetupError) throw error;
    const entry: Entry = { input, output, status: 'failed', error: messageOf(error), video };
    await ledger.record([entry]);
    return entry;
  }

  async function renderTrack({ track, results, workSeconds }: CheckedTrack, rank: number): Promise<void> {
    const orders = desk.order(track);
    const pending = results.filter(isPending);
    for (const result of pending) {
      const startedAt = performance.now();
      const meter = meterFor(workSeconds / pending.length);
      const run = { signal, onNote, onProgress: meter.onProgress };
      const entry = await orders
        .then((all) => make(all[results.indexOf(result)], track.audio, result, rank, run))
        .catch((error) => fail(result, error));
      Object.assign(result, entry, { elapsedSeconds: (performance.now() - startedAt) / 1000 });
      onProgress({ stage: 'track', track: result });
      meter.finish();
    }
  }

  const gate = createGate(() => producer.capacity);
  const underWay = new Set<Promise<void>>();
  for (const [rank, track] of tracks.entries()) {
    const leave = await gate(rank);
    if (signal.aborted) break;
    const work: Promise<void> = renderTrack(track, rank)
      .catch((error) => failure.abort(error))
      .finally(() => underWay.delete(work) && leave());
    underWay.add(work);
  }
  await Promise.all(underWay);
  signal.throwIfAborted();
}
