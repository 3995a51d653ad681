import { parse } from 'yaml';
import { InputError, messageOf } from '../errors.js';
import { readUserText } from '../system/user-file.js';

/** Reads YAML, and so JSON too. Unlike `JSON.parse`, it refuses a repeated key instead of dropping a value. */
export function parseData(text: string, source: string): unknown {
  // YAML would take the colour for a comment, and silently leave the field empty.
  const bareColor = /^[ \t-]*[\w]+:[ \t]+(#[0-9a-f]{6})[ \t]*$/im.exec(text);
  if (bareColor)
    throw new InputError(`${source} has the colour ${bareColor[1]} where YAML sees a comment: put quotes around it.`);
  try {
    const data: unknown = parse(text, { logLevel: 'error' });
    // This throws for an alias that contains itself.
    JSON.stringify(data);
    return data;
  } catch (cause) {
    throw new InputError(`${source} is not valid JSON or YAML: ${messageOf(cause).split('\n')[0].replace(/:$/, '')}.`, {
      cause,
    });
  }
}

export async function readDataFile(path: string, what: string, maxMegabytes: number): Promise<unknown> {
  return parseData(await readUserText(path, what, maxMegabytes), `The ${what} ${path}`);
}
