import { constants, open } from 'node:fs/promises';
import { InputError } from '../errors.js';
import { explainFileError } from './file-errors.js';

/** Reads a file that the user named. `what` is its role in messages, such as "preset". */
export async function readUserFile(path: string, what: string, maxMegabytes: number): Promise<Buffer> {
  const refuse = (cause: unknown): never => {
    throw new InputError(`Cannot read the ${what} ${path}: ${explainFileError(cause)}.`, { cause });
  };
  // Opening a named pipe would otherwise wait for a writer.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK).catch(refuse);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) refuse(stats.isDirectory() ? { code: 'EISDIR' } : 'it is not a regular file');
    if (stats.size > maxMegabytes * 2 ** 20) refuse(`it is over the limit of ${maxMegabytes} MB`);
    return await file.readFile().catch(refuse);
  } finally {
    await file.close();
  }
}

/** Reads a UTF-8 file that the user named, without its byte order mark and with every line ending as `\n`. */
export async function readUserText(path: string, what: string, maxMegabytes: number): Promise<string> {
  const bytes = await readUserFile(path, what, maxMegabytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch (cause) {
    throw new InputError(`The ${what} ${path} is not UTF-8 text. Save it with the encoding UTF-8.`, { cause });
  }
}
