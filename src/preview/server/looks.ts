import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { builtInPresetNames, DEFAULT_PRESET, loadPreset } from '../../assets/preset-file.js';
import { InputError, messageOf } from '../../errors.js';
import type { Preset } from '../../show/preset.js';
import { mapFiles } from '../../show/preset-fields.js';
import { withChanges } from '../changes.js';
import type { Choices, Look } from '../protocol.js';

const POLL_MILLISECONDS = 400;

/** The presets on offer: the one named on the command line, and the built-in ones. */
export interface Looks {
  /** The first is the one to start with. */
  all: Look[];
  /** The files that the first is read from, and that it names. */
  files: string[];
  problem?: string;
  /** Counts the changes on disk. */
  revision: number;
  /** Lets the page use the files that this preset names. It can use no others. */
  allowFilesOf(preset: Preset): void;
  presetOf(choices: Pick<Choices, 'look' | 'changes'>): Preset;
  /** Follows the first look's files until the signal stops it. */
  watch(signal: AbortSignal, onChange: () => void): Promise<void>;
}

export const isPresetFile = (name: string): boolean => /[./\\]/.test(name);

async function stampOf(files: string[]): Promise<string> {
  const stats = await Promise.all(files.map((file) => stat(file).catch(() => undefined)));
  return stats.map((each) => each && `${each.ino}:${each.size}:${each.ctimeMs}`).join();
}

export async function openLooks(given = DEFAULT_PRESET): Promise<Looks> {
  const name = isPresetFile(given) ? given : given.toLowerCase();
  const first = await loadPreset({ preset: name });
  let stamp = await stampOf(first.files);
  const others = builtInPresetNames()
    .filter((other) => other !== name)
    .map(async (other) => ({ name: other, preset: (await loadPreset({ preset: other })).preset }));
  const allowed = new Set<string>();

  /** A broken preset is tried again and again, because the fault may lie in a file that it has newly named. */
  async function reload(): Promise<boolean> {
    const [stampBefore, problemBefore] = [stamp, looks.problem];
    stamp = await stampOf(looks.files);
    if (stamp === stampBefore && !problemBefore) return false;
    try {
      const { preset, files } = await loadPreset({ preset: name });
      looks.allowFilesOf(preset);
      Object.assign(looks, { all: looks.all.with(0, { name, preset }), files, problem: undefined });
      looks.revision++;
      return true;
    } catch (error) {
      looks.problem = messageOf(error);
      return looks.problem !== problemBefore;
    }
  }

  const looks: Looks = {
    all: [{ name, preset: first.preset }, ...(await Promise.all(others))],
    files: first.files,
    revision: 0,
    allowFilesOf: (preset) => void mapFiles(preset, (path) => (allowed.add(path) ? path : '')),
    presetOf({ look, changes }) {
      const base = looks.all.find((each) => each.name === look);
      if (!base) throw new InputError('That preset is not on offer. Name it with --preset when you start the preview.');
      return mapFiles(withChanges(base.preset, changes), (path) => {
        if (allowed.has(path)) return path;
        throw new InputError(`The page cannot open ${path}. Name files on the command line or in a preset file.`);
      });
    },
    async watch(signal, onChange) {
      // Polling sees an editor's save by renaming, and works on every file system.
      while (isPresetFile(name) && (await sleep(POLL_MILLISECONDS, true, { signal }).catch(() => false))) {
        if (await reload()) onChange();
      }
    },
  };
  for (const { preset } of looks.all) looks.allowFilesOf(preset);
  return looks;
}
