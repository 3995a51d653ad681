import { InputError } from '../../errors.js';
import { checkLineCount, checkLineLength } from './limits.js';
import { type LyricLine, linesUntilNext, type Part } from './lines.js';

const TIME = String.raw`\d{1,4}:\d{1,2}(?::\d{1,3})?(?:[.,]\d{1,6})?`;
const LINE_TAGS = new RegExp(String.raw`^(?:\s*\[\s*${TIME}\s*\])+`);
/** Word times come in angle brackets, or from some editors in square ones. */
const WORD_TAG = new RegExp(String.raw`[<[]\s*(${TIME})\s*[>\]]`);

/** Three fields are hours, minutes and seconds only with a fraction; without, the last is the fraction. */
function secondsOf(time: string): number {
  const fields = time.split(/[:.,]/);
  const hours = fields.length === 4 ? Number(fields.shift()) : 0;
  const [minutes, seconds, fraction = '0'] = fields;
  return hours * 3600 + Number(minutes) * 60 + Number(`${seconds}.${fraction}`);
}

export function parseLrc(text: string, source: string): LyricLine[] {
  // A positive offset makes the lyrics come sooner.
  const offset = Number(/\[ *offset *: *([+-]?\d{1,9}(?:\.\d+)?) *(?:ms)?\]/i.exec(text)?.[1] ?? 0) / 1000;
  const entries: Part[][] = [];
  text.split('\n').forEach((line, index) => {
    const tags = LINE_TAGS.exec(line)?.[0];
    if (!tags) {
      if (!/^\s*\[\s*-?\d+\s*[:.]\s*\d/.test(line)) return;
      throw new InputError(`${source} has a bad time on line ${index + 1}. Write it as [01:23.45].`);
    }
    checkLineLength(line, source, true);
    const starts = [...tags.matchAll(new RegExp(TIME, 'g'))].map(([time]) => secondsOf(time));
    const [lead, ...timed] = line.slice(tags.length).split(WORD_TAG);
    // Word times belong to the line's first singing, and move with each repeat.
    const first = Math.min(...starts);
    const parts = [{ text: lead, start: first }];
    for (let at = 0; at < timed.length; at += 2) parts.push({ start: secondsOf(timed[at]), text: timed[at + 1] });
    // One tag after all of the text only says when the line ends.
    const endsOnly = parts.length === 2 && lead.trim() !== '' && parts[1].text.trim() === '';
    for (const start of starts) {
      const moved = parts.map((part) => ({ ...part, start: part.start + (start - first) - offset }));
      entries.push(...(endsOnly ? moved.map((part) => [part]) : [moved]));
    }
    checkLineCount(entries.length, source);
  });
  return linesUntilNext(entries);
}
