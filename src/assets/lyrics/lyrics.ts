import { InputError } from '../../errors.js';
import { readUserText } from '../../system/user-file.js';
import type { Loading } from '../loading.js';
import type { Tags } from '../tags.js';
import { hasCues, parseCues } from './cues.js';
import { checkLineCount, checkLineLength, MAX_LYRICS_MEGABYTES } from './limits.js';
import { inSequence, type LyricLine, linesUntilNext, type Part } from './lines.js';
import { parseLrc } from './lrc.js';

/** Where lyrics may be, best first. */
export interface LyricSources {
  given?: string;
  beside: string[];
  tags: Tags['lyrics'];
  songPath: string;
}

function checked(lines: LyricLine[], source: string): LyricLine[] {
  checkLineCount(lines.length, source);
  for (const { text } of lines) checkLineLength(text, source);
  return inSequence(lines);
}

/** LRC, SRT or WebVTT, told apart by content. Untimed text gives no lines. `source` starts a message. */
export function parseLyrics(text: string, source: string): LyricLine[] {
  return checked((hasCues(text) ? parseCues : parseLrc)(text, source), source);
}

/** ID3's synchronised lyrics hold whole lines, or else syllables with a line break in front of each line's first. */
function linesOfSyllables(parts: Part[]): LyricLine[] {
  const bySyllable = parts.some(({ text }) => /^[\r\n]/.test(text));
  const entries: Part[][] = [];
  for (const part of parts) {
    if (!bySyllable || entries.length === 0 || /^[\r\n]/.test(part.text)) entries.push([]);
    entries[entries.length - 1].push(part);
  }
  return linesUntilNext(entries);
}

async function readLyrics(path: string): Promise<LyricLine[]> {
  return parseLyrics(await readUserText(path, 'lyrics file', MAX_LYRICS_MEGABYTES), `The lyrics file ${path}`);
}

async function findLyrics(
  { beside, tags, songPath }: LyricSources,
  { onInput, onNote }: Loading,
): Promise<LyricLine[]> {
  for (const path of beside) {
    onInput(path);
    const lines = await readLyrics(path);
    if (lines.length > 0) return lines;
    onNote?.(`The lyrics file ${path} has no timed lines, so it is not shown.`);
  }
  const source = `The lyrics tag of ${songPath}`;
  for (const tag of tags) {
    const lines =
      typeof tag === 'string'
        ? parseLyrics(tag.replace(/\r\n?/g, '\n'), source)
        : checked(linesOfSyllables(tag), source);
    if (lines.length > 0) return lines;
  }
  return [];
}

export async function loadLyrics(sources: LyricSources, loading: Loading): Promise<LyricLine[]> {
  if (sources.given === undefined) {
    return findLyrics(sources, loading).catch((cause: unknown) => {
      if (!(cause instanceof InputError)) throw cause;
      throw new InputError(`${cause.message}\nTo go without lyrics, use --set text.lyrics=false.`, { cause });
    });
  }
  const lines = await readLyrics(sources.given);
  if (lines.length > 0) return lines;
  throw new InputError(
    `The lyrics file ${sources.given} has no timed lines. Give LRC ("[01:23.45] words"), SRT or WebVTT.`,
  );
}
