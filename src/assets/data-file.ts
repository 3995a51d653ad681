import { parse } from 'yaml';
import { InputError, messageOf } from '../errors.js';
import { readUserText } from '../system/user-file.js';

/** Reads YAML, and so JSON too. Unlike `JSON.parse`, it refuses a repeated key instead of dropping a value. */
export function parseData(text: string, source: string): unknown {
  try {
    return parse(text, { logLevel: 'error' });
  } catch (cause) {
    throw new InputError(`${source} is not valid JSON or YAML: ${messageOf(cause).split('\n')[0].replace(/:$/, '')}.`, {
      cause,
    });
  }
}

export async function readDataFile(path: string, what: string, maxMegabytes: number): Promise<unknown> {
  return parseData(await readUserText(path, what, maxMegabytes), `The ${what} ${path}`);
}
