import { readFile, stat } from 'node:fs/promises';
import { hashOf } from '../../system/cache.js';
import { writeWholeFile } from '../../system/output-file.js';
import { cannotWrite } from '../ownership.js';

/** Text as HTML or XML content or as an attribute's value. What XML cannot hold at all becomes U+FFFD. */
export function escaped(text: string): string {
  return text
    .replace(/[&<>"'\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}

const sealOf = (markup: string): string => `<!-- swagmusic ${hashOf(markup)} -->\n`;

/** A report ends with a hash of itself, by which a later run knows that nobody has changed it and may replace it. */
export function writeReport(path: string, markup: string): Promise<void> {
  return writeWholeFile(path, markup + sealOf(markup));
}

export async function checkReport(path: string, force?: boolean): Promise<void> {
  const stats = await stat(path).catch(() => undefined);
  if (stats && !stats.isFile()) throw cannotWrite(path, 'it is not a regular file');
  if (!stats || force) return;
  const text = (await readFile(path, 'utf8').catch(() => '')).replaceAll('\r\n', '\n');
  if (text.endsWith(sealOf(text.slice(0, -sealOf('').length)))) return;
  throw cannotWrite(path, 'it exists, and is not as a batch left it. Add --force to replace it');
}
