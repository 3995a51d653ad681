import { lstat, readFile, writeFile } from 'node:fs/promises';
import { safeStem } from '../../audio/links/link.js';
import { InputError } from '../../errors.js';
import { DEFAULT_SEED } from '../../jobs/options.js';
import { mapFiles } from '../../show/preset-fields.js';
import { errorCode, explainFileError } from '../../system/file-errors.js';
import { checkOutput, writeWholeFile } from '../../system/output-file.js';
import { changesBetween } from '../changes.js';
import type { Choices, CommandReply, NameTaken } from '../protocol.js';
import { assignmentsOf, commandLine, shortPath } from './command.js';
import { type Desk, optionsOf } from './desk.js';
import { isPresetFile } from './looks.js';

/** No folders, no hidden files, and nothing that any system gives a meaning to. */
const PLAIN_NAME = /^(?![ .-]|(con|prn|aux|nul|com\d|lpt\d)\.)[^\p{Cc}<>:"/\\|?*%]{1,200}$/iu;

export interface Naming {
  name: string;
  replace?: boolean;
}

/** The name, in the working folder, to write to. It gets the first extension unless it has one of them. */
export async function claimName(
  { song, looks }: Desk,
  { name, replace }: Naming,
  extensions: readonly string[],
): Promise<string | NameTaken> {
  const typed = name.trim();
  const whole = extensions.some((extension) => typed.toLowerCase().endsWith(extension)) ? typed : typed + extensions[0];
  if (!PLAIN_NAME.test(whole)) {
    throw new InputError('Give a plain file name: no folder, no dot or dash at the start, and none of < > : " | ? * %');
  }
  await checkOutput(whole, { force: true, inputs: [song.audio, song.tempo.beats, ...looks.files] });
  return !replace && (await lstat(whole).catch(() => undefined)) ? { taken: whole } : whole;
}

/** Writes edited beats to the working folder, under the first name that is free or already holds them. */
export async function saveBeats({ song }: Desk, { gridEdits }: Choices): Promise<string | undefined> {
  if (gridEdits.length === 0) return undefined;
  const text = song.beatsAfter(gridEdits);
  for (let count = 1; ; count++) {
    const name = `${safeStem(song.name)}-edited${count > 1 ? `-${count}` : ''}.beats`;
    try {
      await writeFile(name, text, { flag: 'wx' });
      return name;
    } catch (cause) {
      if (errorCode(cause) !== 'EEXIST') throw new InputError(`Cannot write ${name}: ${explainFileError(cause)}.`);
      const { size } = await lstat(name);
      if (size === text.length && (await readFile(name, 'utf8').catch(() => undefined)) === text) return name;
    }
  }
}

/** The look as it is named from the working folder, and only what differs from it. */
function leastFields(desk: Desk, choices: Choices): { look: string; changes: Choices['changes'] } {
  const { looks } = desk;
  const changes = changesBetween(looks.presetOf({ ...choices, changes: {} }), looks.presetOf(choices));
  const path = isPresetFile(choices.look) && shortPath(choices.look);
  const look = path ? (isPresetFile(path) ? path : `./${path}`) : choices.look;
  return { look, changes: mapFiles(changes, shortPath) };
}

/** The command that renders what the page shows, with a saved preset in place of the changes if there is one. */
export async function commandFor(desk: Desk, choices: Choices, savedPreset?: string): Promise<CommandReply> {
  const { size, fps, quality, alpha, seed, target } = optionsOf(desk, choices);
  const { look, changes } = leastFields(desk, choices);
  const beatsFile = await saveBeats(desk, choices);
  const { bpm, beats } = desk.song.tempo;
  const command = commandLine(desk.song.commandWords, {
    preset: savedPreset ?? look,
    set: savedPreset ? [] : assignmentsOf(changes),
    seed: seed === DEFAULT_SEED ? undefined : seed,
    ...{ target, size, fps, quality, alpha },
    ...(beatsFile ? { beats: beatsFile } : { bpm, beats: beats && shortPath(beats) }),
  });
  return { command, beatsFile };
}

export async function savePreset(
  desk: Desk,
  choices: Choices,
  naming: Naming,
): Promise<NameTaken | (CommandReply & { saved: string })> {
  const { look, changes } = leastFields(desk, choices);
  const saved = await claimName(desk, naming, ['.json']);
  if (typeof saved !== 'string') return saved;
  const reply = await commandFor(desk, choices, saved);
  await writeWholeFile(saved, `${JSON.stringify({ extends: look, ...changes }, null, 2)}\n`);
  return { ...reply, saved };
}
