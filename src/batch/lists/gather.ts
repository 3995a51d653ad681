import { realpath } from 'node:fs/promises';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { InputError } from '../../errors.js';
import { checkOptions } from '../../jobs/options.js';
import { readUserText } from '../../system/user-file.js';
import { MAX_TRACKS, type Track, type TrackOptions } from '../track.js';
import { createEntryFinder, isUrl } from './entry-paths.js';
import { songsIn } from './folder.js';
import { layered, readJobList, trackOptions } from './job-list.js';
import { parsePlaylist } from './playlist.js';

const PLAYLIST = /\.(m3u8?|pls)$/i;
const JOB_LIST = /\.(ya?ml|json)$/i;
const OTHER_LIST = /\.(xspf|wpl|asx|cue|txt|csv|xml)$/i;
const MAX_PLAYLIST_MEGABYTES = 64;
const MAX_DEPTH = 8;

/** What an entry inherits from the lists that led to it. */
interface Context extends Pick<Track, 'settings' | 'nameTemplate' | 'origin'> {
  options: TrackOptions;
  folder: string;
  lists: string[];
}

function configured(options: TrackOptions): Pick<Context, 'options' | 'settings' | 'nameTemplate'> {
  const { name = '{name}', ...settings } = checkOptions(trackOptions, options);
  return { options, settings, nameTemplate: name };
}

function foldersBetween(root: string, path: string): string[] {
  const way = relative(root, dirname(path));
  return isAbsolute(way) ? [] : way.split(sep).filter((name) => name !== '' && name !== '..');
}

/** Turns playlists, job lists, folders, files and links into tracks, in order. A missing song is still a track. */
export async function gatherTracks(
  sources: readonly string[],
  options: TrackOptions,
  signal?: AbortSignal,
): Promise<{ tracks: Track[]; listPaths: string[] }> {
  const tracks: Track[] = [];
  const listPaths: string[] = [];
  const findEntry = createEntryFinder();

  function add(audio: string, folders: string[], { settings, nameTemplate, origin }: Context): void {
    if (tracks.push({ audio, folders, settings, nameTemplate, origin }) > MAX_TRACKS) {
      throw new InputError(`A batch takes at most ${MAX_TRACKS} tracks. Split it into several.`);
    }
  }

  async function addList(path: string, outer: Context): Promise<void> {
    const real = await realpath(path).catch(() => path);
    if (outer.lists.includes(real)) throw new InputError(`The list ${path} includes itself.`);
    if (outer.lists.length === MAX_DEPTH)
      throw new InputError(`The list ${path} is more than ${MAX_DEPTH} lists deep.`);
    listPaths.push(path);
    const context = { ...outer, folder: dirname(path), lists: [...outer.lists, real] };
    if (JOB_LIST.test(path)) {
      const { defaults, jobs } = await readJobList(path);
      for (const { input, options: own, origin } of jobs) {
        await addEntry(input, { ...context, ...configured(layered(defaults, outer.options, own)), origin });
      }
      return;
    }
    for (const entry of parsePlaylist(await readUserText(path, 'playlist', MAX_PLAYLIST_MEGABYTES), path)) {
      const comment = entry.startsWith('#') && (await findEntry(entry, context.folder));
      if (!comment || (comment.found && !comment.isFolder)) await addEntry(entry, context);
    }
  }

  async function addEntry(entry: string, context: Context): Promise<void> {
    signal?.throwIfAborted();
    if (isUrl(entry)) return add(entry, [], context);
    const { path, isFolder, found } = await findEntry(entry, context.folder);
    const isArgument = context.lists.length === 0;
    const countBefore = tracks.length;
    if (isFolder) for await (const song of songsIn(path)) add(song, foldersBetween(path, song), context);
    else if (PLAYLIST.test(path) || JOB_LIST.test(path)) await addList(path, context);
    else if (isArgument && OTHER_LIST.test(path)) {
      throw new InputError(`Cannot read the list ${path}. Save it as M3U, M3U8 or PLS, or as a YAML or JSON job list.`);
    } else if (isArgument && !found && !/\.\w+$/.test(path)) {
      throw new InputError(`Cannot read ${path}: no such file or folder.`);
    } else add(path, isArgument ? [] : foldersBetween(context.folder, path), context);
    if (tracks.length === countBefore) throw new InputError(`There are no tracks in ${path}.`);
  }

  const context = { ...configured(options), folder: '.', lists: [] };
  for (const source of sources) await addEntry(source, context);
  return { tracks, listPaths };
}
