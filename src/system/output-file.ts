import { randomBytes } from 'node:crypto';
import { access, constants, lstat, mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, extname, join, resolve, sep } from 'node:path';
import { InputError, JobError, SwagmusicError } from '../errors.js';
import { errorCode, explainFileError } from './file-errors.js';
import { isRunning } from './processes.js';

export interface OutputRules {
  /** Replace an existing file. */
  force?: boolean;
  /** Asked about an existing file when `force` is off. */
  confirmReplace?: (path: string) => Promise<boolean>;
  /** Files that the job reads. They are never replaced, whatever name or link leads to them. */
  inputs?: readonly (string | undefined)[];
}

const PARTIAL_NAME = /^\.swagmusic-(\d+)-[0-9a-f]{8}\.part/;
/** Names that were free when checked. A file that has one of them later is somebody else's. */
const foundFree = new Set<string>();

/** A folder of thousands of outputs is listed once, not once for each. */
let lastSwept = '';

const isTaken = async (path: string): Promise<boolean> => Boolean(await lstat(path).catch(() => undefined));

export async function wasTakenMeanwhile(path: string): Promise<boolean> {
  return foundFree.has(resolve(path)) && isTaken(path);
}

/** Refuses, before any work, an output that could not or must not be written. Makes its folder. */
export async function checkOutput(path: string, { force, confirmReplace, inputs = [] }: OutputRules): Promise<void> {
  const refuse = (reason: string): never => {
    throw new InputError(`Cannot write ${path}: ${reason}.`);
  };
  if (path.endsWith('/') || path.endsWith(sep)) refuse('it names a folder');
  const existing = await stat(path, { bigint: true }).catch(() => undefined);
  if (existing && !existing.isFile()) refuse(existing.isDirectory() ? 'it is a folder' : 'it is not a regular file');
  for (const input of existing ? inputs : []) {
    const other = input === undefined ? undefined : await stat(input, { bigint: true }).catch(() => undefined);
    if (other?.ino === existing?.ino && other?.dev === existing?.dev) refuse('it is an input. Choose another name');
  }
  const taken = await lstat(path).catch((error) =>
    errorCode(error) === 'ENOENT' ? undefined : refuse(explainFileError(error)),
  );
  if (taken && !force && !(await confirmReplace?.(path))) refuse('it exists. Add --force to replace it');
  foundFree[taken || force ? 'delete' : 'add'](resolve(path));
  await mkdir(dirname(path), { recursive: true })
    .then(() => access(dirname(path), constants.W_OK))
    .catch((error) => refuse(explainFileError(error)));
  if (lastSwept !== dirname(path)) await removeAbandonedPartials(dirname(path));
  lastSwept = dirname(path);
}

export function partialPathIn(folder: string): string {
  return join(folder, `.swagmusic-${process.pid}-${randomBytes(4).toString('hex')}.part`);
}

/** Lets `write` fill a hidden file beside `path`, which takes the real name only once it is whole. */
export async function writeWhole(path: string, write: (partialPath: string) => Promise<unknown>): Promise<void> {
  const partial = partialPathIn(dirname(path)) + extname(path);
  try {
    await write(partial);
    if (!(await wasTakenMeanwhile(path))) return await rename(partial, path);
    const spare = `${path.slice(0, path.length - extname(path).length)}-${randomBytes(3).toString('hex')}${extname(path)}`;
    await rename(partial, spare);
    throw new JobError(`Something else wrote ${path} meanwhile, and it is kept. This run's result is ${spare}.`);
  } catch (cause) {
    await rm(partial, { force: true, recursive: true }).catch(() => {});
    if (cause instanceof SwagmusicError || !(cause as NodeJS.ErrnoException).syscall) throw cause;
    throw new JobError(`Cannot write ${path}: ${explainFileError(cause)}.`, { cause });
  }
}

export function writeWholeFile(path: string, data: string | Uint8Array): Promise<void> {
  return writeWhole(path, (partial) => writeFile(partial, data));
}

/** Removes the partial files that killed runs left in a folder. */
export async function removeAbandonedPartials(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const writer = PARTIAL_NAME.exec(name)?.[1];
    if (writer && !isRunning(Number(writer))) await rm(join(folder, name), { force: true, recursive: true });
  }
}
