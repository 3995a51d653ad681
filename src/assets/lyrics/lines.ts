import { clamp } from '../../maths/scalar.js';
import type { Span } from '../../show/show.js';
import { cleanText } from '../text/clean.js';

/** The characters `from` up to `to` of a line, and when they are sung. */
export interface SungWord extends Span {
  from: number;
  to: number;
}

export interface LyricLine extends Span {
  text: string;
  /** Empty unless the words are timed. */
  words: SungWord[];
}

/** Text, and the time tag in front of it. */
export interface Part {
  text: string;
  start: number;
}

const LAST_WORD_SECONDS = 0.8;
/** With no end given, a line leaves this long after its last time tag, and is not left up through a solo. */
const LONGEST_HOLD_SECONDS = 10;
/** A shorter overlap is loose timing and not a second voice. */
const SLIGHT_OVERLAP_SECONDS = 0.5;
const MOST_VOICES = 3;

/** A line of one part has no word timing. */
export function lineOf(parts: readonly Part[], { start, end }: Span): LyricLine {
  let text = '';
  const words: SungWord[] = [];
  parts.forEach((part, index) => {
    // Subtitles mark singing with notes, which here would only need one more font.
    const clean = cleanText(part.text.replace(/[♪♫♬♩]/g, ' '));
    const added = /\S$/.test(text.slice(-1)) ? clean : clean.trimStart();
    const from = text.length + added.length - added.trimStart().length;
    text += added;
    if (parts.length === 1 || !added.trim()) return;
    const wordStart = clamp(part.start, start, end);
    const wordEnd = clamp(parts[index + 1]?.start ?? wordStart + LAST_WORD_SECONDS, wordStart, end);
    words.push({ from, to: from + added.trim().length, start: wordStart, end: wordEnd });
  });
  return { start, end, text: text.trimEnd(), words };
}

/** For formats that give only starts: each line lasts until the next, which may be blank. */
export function linesUntilNext(entries: readonly Part[][]): LyricLine[] {
  const sorted = entries.toSorted((a, b) => a[0].start - b[0].start);
  let next = 0;
  return sorted.map((parts) => {
    const { start } = parts[0];
    while (sorted[next]?.[0].start <= start) next++;
    const latest = Math.max(start, parts[parts.length - 1].start) + LONGEST_HOLD_SECONDS;
    return lineOf(parts, { start, end: Math.min(sorted[next]?.[0].start ?? Infinity, latest) });
  });
}

function stacked(voices: readonly LyricLine[], span: Span): LyricLine {
  let offset = 0;
  const words = voices.flatMap(({ text, words }) => {
    const moved = words.map((word) => ({ ...word, from: word.from + offset, to: word.to + offset }));
    offset += text.length + 1;
    return moved;
  });
  return { ...span, text: voices.map(({ text }) => text).join('\n'), words };
}

/** Lines in order and never two at once: those that overlap, such as a duet or a translation, are stacked. */
export function inSequence(lines: readonly LyricLine[]): LyricLine[] {
  const sorted = lines
    .filter(({ text, start, end }) => text && end > Math.max(0, start))
    .sort((a, b) => a.start - b.start)
    .map((line, index, all) => {
      const next = all[index + 1]?.start ?? Infinity;
      const loose = next > line.start && line.end - next < SLIGHT_OVERLAP_SECONDS;
      return { ...line, start: Math.max(0, line.start), end: loose && next > 0 ? Math.min(line.end, next) : line.end };
    });
  const times = [...new Set(sorted.flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  let voices: LyricLine[] = [];
  let next = 0;
  return times.flatMap((start, index) => {
    voices = voices.filter(({ end }) => end > start);
    for (; sorted[next]?.start <= start; next++) {
      const line = sorted[next];
      voices = [...voices.filter(({ text, end }) => text !== line.text || end > line.end), line].slice(-MOST_VOICES);
    }
    return voices.length > 0 ? [stacked(voices, { start, end: times[index + 1] })] : [];
  });
}
