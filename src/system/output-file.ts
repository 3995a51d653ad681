import { randomBytes } from 'node:crypto';
import { access, constants, lstat, mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join, sep } from 'node:path';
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

/** A checked name. Unless it `replaces`, it was free then, and a file that has it later is somebody else's. */
export interface Claim {
  path: string;
  replaces: boolean;
}

const PARTIAL_NAME = /^\.swagmusic-(\d+)-[0-9a-f]{8}\.part/;
const MAX_NAME_BYTES = 255;

const exists = async (path: string): Promise<boolean> => Boolean(await lstat(path).catch(() => undefined));

export async function wasTakenMeanwhile({ path, replaces }: Claim): Promise<boolean> {
  return !replaces && exists(path);
}

/** Why nothing could be written at a path, whose folders need not exist yet. */
async function obstacleTo(path: string): Promise<string | undefined> {
  if (Buffer.byteLength(basename(path)) > MAX_NAME_BYTES) return explainFileError({ code: 'ENAMETOOLONG' });
  const folder = dirname(path);
  const error = await access(folder, constants.W_OK).catch((thrown) => thrown);
  if (!error) return undefined;
  if (errorCode(error) !== 'ENOENT' || folder === path) return explainFileError(error);
  return (await exists(folder)) ? `${folder} is a link that leads nowhere` : obstacleTo(folder);
}

async function claim(path: string, { force, confirmReplace, inputs = [] }: OutputRules): Promise<Claim> {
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
  const obstacle = await obstacleTo(path);
  if (obstacle) refuse(obstacle);
  return { path, replaces: Boolean(taken || force) };
}

/** Refuses, before any work, outputs that could not or must not be written. A folder is made only when it is written in. */
export async function checkOutputs(paths: readonly string[], rules: OutputRules): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const path of paths) claims.push(await claim(path, rules));
  for (const folder of new Set(paths.map((path) => dirname(path)))) await removeAbandonedPartials(folder);
  return claims;
}

export async function checkOutput(path: string, rules: OutputRules): Promise<Claim> {
  return (await checkOutputs([path], rules))[0];
}

export function partialPathIn(folder: string): string {
  return join(folder, `.swagmusic-${process.pid}-${randomBytes(4).toString('hex')}.part`);
}

/** Lets `write` fill a hidden file, which takes the real name only once it is whole. A bare path is replaced. */
export async function writeWhole(
  output: Claim | string,
  write: (partialPath: string) => Promise<unknown>,
): Promise<void> {
  const { path, replaces } = typeof output === 'string' ? { path: output, replaces: true } : output;
  const partial = partialPathIn(dirname(path)) + extname(path);
  try {
    await mkdir(dirname(path), { recursive: true });
    await write(partial);
    if (!(await wasTakenMeanwhile({ path, replaces }))) return await rename(partial, path);
    const spare = `${path.slice(0, path.length - extname(path).length)}-${randomBytes(3).toString('hex')}${extname(path)}`;
    await rename(partial, spare);
    throw new JobError(`Something else wrote ${path} meanwhile, and it is kept. This run's result is ${spare}.`);
  } catch (cause) {
    await rm(partial, { force: true, recursive: true }).catch(() => {});
    if (cause instanceof SwagmusicError || !(cause as NodeJS.ErrnoException).syscall) throw cause;
    throw new JobError(`Cannot write ${path}: ${explainFileError(cause)}.`, { cause });
  }
}

export function writeWholeFile(output: Claim | string, data: string | Uint8Array): Promise<void> {
  return writeWhole(output, (partial) => writeFile(partial, data));
}

/** Removes the partial files that killed runs left in a folder. */
async function removeAbandonedPartials(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const writer = PARTIAL_NAME.exec(name)?.[1];
    if (writer && !isRunning(Number(writer))) await rm(join(folder, name), { force: true, recursive: true });
  }
}
