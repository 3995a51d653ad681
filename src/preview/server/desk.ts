import { InputError } from '../../errors.js';
import { layoutOf } from '../../jobs/layout.js';
import {
  checkOptions,
  type RunOptions,
  type ShowOptions,
  type ShowSettings,
  showOptions,
  withDefaults,
} from '../../jobs/options.js';
import { gatherMaterial, type Material } from '../../jobs/production.js';
import { mergeFields } from '../../show/preset-fields.js';
import { changesBetween, isSame } from '../changes.js';
import type { Choices, Session } from '../protocol.js';
import { type Looks, openLooks } from './looks.js';
import { openSong, type Song, type Source } from './song.js';

const USUAL_DETAIL = 540;

/** What one preview works on. */
export interface Desk {
  looks: Looks;
  song: Song;
  choices: Choices;
  /** The options from the command line that the page does not change. */
  fixed: Pick<ShowOptions, 'size' | 'fps' | 'quality' | 'alpha'>;
  run: Pick<RunOptions, 'jobs' | 'onNote'> & { signal: AbortSignal };
  scratch: string;
  /** The models last loaded, which most changes leave as they are. */
  loaded?: { key: string; material: Material; notes: string[] };
}

export async function openDesk(
  audio: string | undefined,
  { size, fps, quality, alpha }: ShowOptions,
  settings: ShowSettings,
  { run, scratch }: Pick<Desk, 'run' | 'scratch'>,
): Promise<Desk> {
  const looks = await openLooks(settings.preset as string | undefined);
  const source: Source = audio === undefined ? { kind: 'demo' } : { kind: 'named', audio };
  const song = await openSong(source, scratch, { bpm: settings.bpm, beats: settings.beats, ...run });
  const { preset } = await gatherMaterial(song.audio, settings, run);
  looks.allowFilesOf(preset);
  const choices: Choices = {
    songId: song.id,
    look: looks.all[0].name,
    changes: changesBetween(looks.all[0].preset, preset),
    seed: withDefaults(settings).seed,
    target: settings.target?.[0],
    gridEdits: [],
    detail: USUAL_DETAIL,
  };
  return { looks, song, choices, fixed: { size, fps, quality, alpha }, run, scratch };
}

/** The look stays. What was said about the last song in particular goes with it. */
export async function changeSong(desk: Desk, source: Source): Promise<void> {
  const before = desk.song;
  desk.song = await openSong(source, desk.scratch, desk.run);
  const text = { title: null, artist: null, coverFile: null, lyricsFile: null };
  const changes = mergeFields(desk.choices.changes, { text });
  if (isSame(changes.text, {})) delete changes.text;
  desk.choices = { ...desk.choices, songId: desk.song.id, changes, gridEdits: [] };
  await before.remove();
}

export function sessionOf({ song, looks, choices, fixed }: Desk): Session {
  const { width, height } = layoutOf(checkOptions(showOptions, fixed));
  return {
    songName: song.name,
    songKind: song.kind,
    looks: looks.all,
    presetProblem: looks.problem,
    choices,
    plainSize: { width, height },
  };
}

/** The options of `render` that give what the page shows, but for the beats. Refuses choices that are not allowed. */
export function optionsOf({ song, looks, fixed }: Desk, choices: Choices): ShowOptions {
  if (choices.songId !== song.id) throw new InputError('The song has changed. Try again.');
  return { ...fixed, preset: looks.presetOf(choices), seed: choices.seed, target: choices.target };
}
