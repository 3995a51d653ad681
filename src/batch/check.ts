import { dirname, join } from 'node:path';
import { probeAudio } from '../audio/probe.js';
import { checkAudioFile } from '../audio/refusals.js';
import { withoutCredentials } from '../audio/source.js';
import { InputError } from '../errors.js';
import type { VideoOrder } from '../jobs/video-order.js';
import type { Size } from '../maths/pinhole.js';
import { hashFile } from '../system/cache.js';
import { defaultJobs } from '../system/capacity.js';
import { allOrNothing } from '../system/tasks.js';
import { isUrl } from './lists/entry-paths.js';
import type { MadeVideo, TrackResult } from './manifest.js';
import { cannotWrite, checkStaysInside, fileIdentity, hashIfReplaceable, songExists, songFrom } from './ownership.js';
import { POSTER_FOLDER } from './poster.js';
import type { Session } from './session.js';
import { workSeconds } from './shard.js';
import type { NamedTrack } from './track.js';

/** A track after checking. It holds nothing heavy: its orders are worked out again when its turn comes. */
export interface CheckedTrack {
  track: NamedTrack;
  /** One for each output, changed in place as the run goes on. */
  results: TrackResult[];
  workSeconds: number;
}

export interface Checked {
  tracks: CheckedTrack[];
  largestSize: Size;
}

/** What lies outside the run's own tracks, but must come to no harm. */
export interface Surroundings {
  /** Every track of the list, in any shard. */
  listed: readonly NamedTrack[];
  listPaths: readonly string[];
  /** The manifest and the reports. */
  otherOutputs: readonly string[];
}

/**
 * Finds what is up to date, what is broken and what is to be rendered, and writes nothing. A fault in an option, or
 * a file in the way, is thrown; a fault in a song is that track's result.
 */
export async function checkTracks(
  tracks: readonly NamedTrack[],
  { listed, listPaths, otherOutputs }: Surroundings,
  { folder, entries, desk, force, dryRun, signal: runSignal, onProgress }: Session,
): Promise<Checked> {
  const inputs = new Set([...listPaths, ...listed.map(({ audio }) => audio)]);
  const listedSongs = new Set(listed.map(({ audio }) => songFrom(folder, audio)));
  const checked: Checked = { tracks: [], largestSize: { width: 0, height: 0 } };
  const area = ({ width, height }: Size): number => width * height;
  const outputs = tracks.flatMap((track) => track.outputs.map((output) => join(folder, output)));
  let tracksDone = 0;

  async function isUpToDate(order: VideoOrder, audioHash: string, made?: MadeVideo): Promise<boolean> {
    const hash = await hashIfReplaceable(order.path, made, { force, signal: runSignal });
    if (!made || hash !== made.hash) return false;
    if (made.audioHash === audioHash) return made.settingsHash === order.key;
    if (force || listedSongs.has(made.song) || !songExists(folder, made.song)) return false;
    throw cannotWrite(order.path, `it is the video of ${made.song}. Change --name, or add --force to replace it`);
  }

  async function check(track: NamedTrack, signal: AbortSignal): Promise<CheckedTrack> {
    const results = track.outputs.map((output): TrackResult => {
      const { video } = entries.get(output) ?? {};
      return { input: withoutCredentials(track.audio), output, status: 'pending', error: null, video };
    });
    const pending = (): TrackResult[] => results.filter(({ status }) => status === 'pending');
    const blameSong = (error: unknown): undefined => {
      if (!(error instanceof InputError)) throw error;
      for (const result of pending()) Object.assign(result, { status: 'failed', error: error.message });
    };
    const unheard = { track, results, workSeconds: 0 };
    await desk.checkSettings(track);
    if (dryRun && isUrl(track.audio)) return unheard;
    const readable = isUrl(track.audio) || (await checkAudioFile(track.audio).catch(blameSong));
    const orders = readable && (await desk.order(track).catch(blameSong));
    if (!orders) return unheard;
    const { song, inputs: read } = orders[0].material;
    for (const path of read) inputs.add(path);
    const audioHash = await hashFile(song.path, signal);
    for (const [index, order] of orders.entries()) {
      if (await isUpToDate(order, audioHash, results[index].video)) results[index].status = 'skipped';
      else if (area(order.design.layout) > area(checked.largestSize)) checked.largestSize = order.design.layout;
    }
    const probe = pending().length > 0 && (await probeAudio(song.path, signal).catch(blameSong));
    if (!probe) return unheard;
    return { track, results, workSeconds: workSeconds(track.settings, probe.durationSeconds) };
  }

  for (const inner of new Set([...outputs.map(dirname), join(folder, POSTER_FOLDER)])) {
    await checkStaysInside(folder, inner);
  }
  const existing = new Map<string | undefined, string>();
  for (const path of [...outputs, ...otherOutputs]) existing.set(await fileIdentity(path), path);
  existing.delete(undefined);
  async function protectInputs(): Promise<void> {
    for (const input of existing.size > 0 ? inputs : []) {
      const path = existing.get(await fileIdentity(input));
      if (path) throw cannotWrite(path, 'it is an input. Choose another name or folder');
    }
    inputs.clear();
  }

  await protectInputs();
  const tasks = tracks.map((track, index) => async (signal: AbortSignal) => {
    checked.tracks[index] = await check(track, signal);
    onProgress({ stage: 'check', tracksDone: ++tracksDone, trackCount: tracks.length });
  });
  await allOrNothing(tasks, defaultJobs() + 1, runSignal);
  // Covers, models and presets have only now become known.
  await protectInputs();
  return checked;
}
