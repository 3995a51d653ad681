import { InputError } from '../../errors.js';

export const MAX_LYRICS_MEGABYTES = 4;
const MAX_LINES = 10_000;
const MAX_LINE_LENGTH = 500;
/** Leaves room for a time tag on every letter. */
const MAX_MARKED_UP_LENGTH = 20 * MAX_LINE_LENGTH;

export function checkLineCount(count: number, source: string): void {
  if (count > MAX_LINES) throw new InputError(`${source} has over the limit of ${MAX_LINES} timed lines. Shorten it.`);
}

export function checkLineLength(text: string, source: string, markedUp = false): void {
  if (text.length <= (markedUp ? MAX_MARKED_UP_LENGTH : MAX_LINE_LENGTH)) return;
  const start = JSON.stringify(text.slice(0, 30));
  throw new InputError(
    `${source} has a line over the limit of ${MAX_LINE_LENGTH} characters, from ${start}. Split it.`,
  );
}
