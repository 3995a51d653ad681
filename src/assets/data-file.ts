import { parseDocument, visit } from 'yaml';
import { InputError, messageOf } from '../errors.js';
import { readUserText } from '../system/user-file.js';

/** The parser's own check for repeats takes time by the square of their number. */
function checkKeys(keys: string[]): void {
  const seen = new Set<string>();
  for (const key of keys) {
    if (/^\/[/*]/.test(key)) throw new Error('JSON has no comments');
    if (seen.has(key)) throw new Error(`the field "${key}" is given twice`);
    seen.add(key);
  }
}

/** Reads YAML, and so JSON too. Unlike `JSON.parse`, it refuses a repeated key instead of dropping a value. */
export function parseData(text: string, source: string): unknown {
  // YAML would take the colour for a comment, and silently leave the field empty.
  const color = /^[ \t-]*\w+:[ \t]+(#(?:[0-9a-f]{3}){1,2})\b/im.exec(text)?.[1];
  if (color) throw new InputError(`${source} has the colour ${color} where YAML sees a comment: put quotes around it.`);
  try {
    const document = parseDocument(text, { uniqueKeys: false, logLevel: 'error' });
    if (document.errors.length > 0) throw document.errors[0];
    visit(document, { Map: (_, { items }) => checkKeys(items.map(({ key }) => String(key))) });
    const data: unknown = document.toJS();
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
