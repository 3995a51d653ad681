import { existsSync } from 'node:fs';
import { lstat, realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { withoutCredentials } from '../audio/source.js';
import { InputError } from '../errors.js';
import { hashFile } from '../system/cache.js';
import { errorCode, explainFileError } from '../system/file-errors.js';
import { isUrl } from './lists/entry-paths.js';
import type { MadeVideo } from './manifest.js';

export function cannotWrite(path: string, reason: string): InputError {
  return new InputError(`Cannot write ${path}: ${reason}.`);
}

/** The same for every name and link that leads to one file. */
export async function fileIdentity(path: string): Promise<string | undefined> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  return stats && `${stats.dev}:${stats.ino}`;
}

/** A song as seen from the output folder, which stays the same when a checkout moves. */
export function songFrom(folder: string, audio: string): string {
  return isUrl(audio) ? withoutCredentials(audio) : relative(folder, audio).split(sep).join('/');
}

export const songExists = (folder: string, song: string): boolean => isUrl(song) || existsSync(join(folder, song));

/** The hash of what is at `path`, if anything is. Refuses a file that is not `made`, unless forced. */
export async function hashIfReplaceable(
  path: string,
  made: MadeVideo | undefined,
  { force, signal }: { force?: boolean; signal?: AbortSignal },
): Promise<string | undefined> {
  const refuse = (error: unknown): undefined => {
    signal?.throwIfAborted();
    if (errorCode(error) !== 'ENOENT') throw cannotWrite(path, explainFileError(error));
  };
  const stats = await lstat(path).catch(refuse);
  if (!stats) return undefined;
  if (stats.isDirectory()) throw cannotWrite(path, 'it is a folder');
  const hash = made && stats.isFile() ? await hashFile(path, signal).catch(refuse) : undefined;
  if (force || (hash && (hash === made?.hash || hash === made?.replacedHash))) return hash;
  const fault = made ? 'it has changed since the batch made it' : 'it exists, and the manifest does not list it';
  throw cannotWrite(path, `${fault}. Add --force to replace it`);
}

/** Refuses a folder within `root` that a symbolic link takes outside it. */
export async function checkStaysInside(root: string, folder: string): Promise<void> {
  if (relative(root, folder) === '') return;
  const real = await realpath(folder).catch(() => undefined);
  if (!real) return checkStaysInside(root, dirname(folder));
  const way = relative(await realpath(root), real);
  if (isAbsolute(way) || way.split(sep)[0] === '..')
    throw cannotWrite(folder, `it is a link that leads out of ${root}`);
}
