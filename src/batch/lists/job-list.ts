import { dirname } from 'node:path';
import { z } from 'zod';
import { readDataFile } from '../../assets/data-file.js';
import { InputError } from '../../errors.js';
import { videoOptions } from '../../jobs/options.js';
import { isFields, mapFiles } from '../../show/preset-fields.js';
import { validate } from '../../show/validate.js';
import { MAX_TRACKS, type TrackOptions } from '../track.js';
import { within } from './entry-paths.js';

export interface JobList {
  defaults: TrackOptions;
  jobs: { input: string; options: TrackOptions; origin: string }[];
}

const MAX_MEGABYTES = 32;
const PATH_OPTIONS = ['beats', 'cover', 'lyrics', 'font', 'mesh'] as const;

export const trackOptions = videoOptions.extend({ name: z.string().min(1, 'expected a name').optional() });
const jobSchema = trackOptions.extend({ input: z.string().min(1, 'expected a path or a link') });
const listSchema = z.strictObject({
  defaults: trackOptions.nullish(),
  tracks: z.array(z.unknown()).max(MAX_TRACKS, `a batch takes at most ${MAX_TRACKS} tracks`),
});

/** The same options, with every path in them taken from `folder`. */
function rooted(options: TrackOptions, folder: string): TrackOptions {
  const { preset, character, set } = options;
  const place = (path: string): string => within(folder, path.replaceAll('\\', '/'));
  // Only a preset's file has a dot or a slash, and it must keep one.
  const placePreset = (name: string): string =>
    /[./\\]/.test(name) ? place(name).replace(/^[^./\\]+$/, './$&') : name;
  const moved = { ...options };
  for (const key of PATH_OPTIONS) if (options[key]) moved[key] = place(options[key]);
  if (character) moved.character = [character].flat().map(place);
  if (set) {
    moved.set = [set]
      .flat()
      .map((text) => text.replace(/(?<=^[^=]*(?:\.file|File)\s*=)(?!null$).+/s, (path) => place(path)));
  }
  if (typeof preset === 'string') moved.preset = placePreset(preset);
  else if (preset) {
    const { extends: parent } = preset as { extends?: unknown };
    moved.preset = { ...mapFiles(preset, place), ...(typeof parent === 'string' && { extends: placePreset(parent) }) };
  }
  return moved;
}

/** Reads a YAML or JSON list of tracks with options of their own. */
export async function readJobList(path: string): Promise<JobList> {
  const data = await readDataFile(path, 'job list', MAX_MEGABYTES);
  const list = Array.isArray(data) ? { tracks: data } : data;
  if (!isFields(list)) {
    const advice = typeof list === 'string' && list.startsWith('//') ? ' A comment starts with #, not //.' : '';
    throw new InputError(`In the job list ${path}, expected "tracks" with a list of tracks.${advice}`);
  }
  const { tracks } = validate(listSchema, list, (field) => `In the job list ${path}, the field "${field}"`);
  const jobs = tracks.map((item, index) => {
    const origin = `track ${index + 1} of the job list ${path}`;
    const job = typeof item === 'string' ? { input: item } : item;
    if (!isFields(job)) throw new InputError(`In ${origin}, expected a path, or fields such as {"input": "a.mp3"}.`);
    const { input } = validate(jobSchema, job, (field) => `In ${origin}, the field "${field}"`);
    const { input: _, ...options } = job;
    return { input, options: rooted(options, dirname(path)), origin };
  });
  return { defaults: rooted(list.defaults ?? {}, dirname(path)), jobs };
}

/** Later layers win. Overrides add up, and a tempo given in one way replaces one given in the other. */
export function layered(...layers: TrackOptions[]): TrackOptions {
  let merged: TrackOptions = {};
  for (const layer of layers) {
    const given: TrackOptions = Object.fromEntries(Object.entries(layer).filter(([, value]) => value !== undefined));
    const { bpm, beats, ...rest } = merged;
    const set = given.set && { set: [merged.set ?? [], given.set].flat() };
    merged = { ...(given.bpm || given.beats ? rest : merged), ...given, ...set };
  }
  return merged;
}
