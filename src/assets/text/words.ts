import { createRequire } from 'node:module';
import type { Bidi, EmbeddingLevels } from 'bidi-js';
import { LineBreaker } from 'linebreak';
import type { Extent, Run, Typeface } from './typeface.js';

export interface Piece extends Run, Extent {
  /** Where it starts in the whole text. */
  from: number;
  /** Its depth in the Unicode bidirectional algorithm. */
  level: number;
}

/** What lies between two places where a line may break. */
export interface Word {
  pieces: Piece[];
  /** In ems. */
  advance: number;
  /** The spaces that follow it, which the end of a row drops. */
  gap: Piece[];
  endsRow: boolean;
  /** Whether its paragraph reads from the right. */
  rightToLeft: boolean;
}

const MAYBE_RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Unicode's rules let lines in these scripts break nowhere, or inside words. A dictionary finds the words. */
const BREAKS_ANYWHERE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const BREAKS_NOWHERE = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const EMOJI = /\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20e3/u;

let bidi: Bidi | undefined;
const segmenters: Partial<Record<'word' | 'grapheme', Intl.Segmenter>> = {};

/** The algorithm's tables are loaded only for text that needs them. */
function embeddingOf(text: string): EmbeddingLevels | undefined {
  if (!MAYBE_RIGHT_TO_LEFT.test(text)) return undefined;
  bidi ??= (createRequire(import.meta.url)('bidi-js') as () => Bidi)();
  return bidi.getEmbeddingLevels(text);
}

function segmentsOf(text: string, granularity: 'word' | 'grapheme'): Intl.SegmentData[] {
  segmenters[granularity] ??= new Intl.Segmenter('en', { granularity });
  return [...segmenters[granularity].segment(text)];
}

const graphemesOf = (text: string): string[] =>
  /^[ -~]*$/.test(text) ? [...text] : segmentsOf(text, 'grapheme').map(({ segment }) => segment);

export const advanceOf = (pieces: readonly Piece[]): number => pieces.reduce((sum, { advance }) => sum + advance, 0);

function unbreakableParts(text: string): string[] {
  let ends = [...new LineBreaker(text)].map(({ position }) => position);
  if (BREAKS_NOWHERE.test(text) || BREAKS_ANYWHERE.test(text)) {
    const words = segmentsOf(text, 'word');
    const wordEnds = new Set(words.map(({ index, segment }) => index + segment.length));
    const between = words.filter(
      ({ isWordLike, segment }, index) => isWordLike && words[index - 1]?.isWordLike && BREAKS_NOWHERE.test(segment),
    );
    const all = [...ends.filter((end) => wordEnds.has(end)), ...between.map(({ index }) => index)];
    ends = [...new Set(all)].sort((a, b) => a - b);
  }
  return ends.map((end, index) => text.slice(ends[index - 1] ?? 0, end));
}

/** Cuts a part that is wider than `widestEms` between its letters. */
function cutToWidth(part: string, widestEms: number, face: Typeface): string[] {
  const widthOf = (text: string): number => face.measure({ text: text.trim(), rightToLeft: false }).advance;
  if (widthOf(part) <= widestEms) return [part];
  const cuts = [''];
  let width = 0;
  for (const grapheme of graphemesOf(part)) {
    const advance = widthOf(grapheme);
    if (width > 0 && advance > 0 && width + advance > widestEms) {
      cuts.push('');
      width = 0;
    }
    cuts[cuts.length - 1] += grapheme;
    width += advance;
  }
  return cuts;
}

/** A new piece starts where the direction changes, and around spaces and emoji, which are not tinted. */
function piecesOf(part: string, from: number, levels: Uint8Array | undefined, face: Typeface): Piece[] {
  const runs: { text: string; from: number; level: number; kind: string }[] = [];
  let at = from;
  for (const text of graphemesOf(part)) {
    const level = levels?.[at] ?? 0;
    const kind = text === ' ' ? 'space' : EMOJI.test(text) ? 'emoji' : 'letters';
    const last = runs.at(-1);
    if (last?.kind === kind && last.level === level) last.text += text;
    else runs.push({ text, from: at, level, kind });
    at += text.length;
  }
  return runs.map(({ text, from, level }) => {
    const run = { text: text.replace(/\p{Bidi_Control}/gu, ''), rightToLeft: level % 2 === 1 };
    return { ...run, ...face.measure(run), from, level };
  });
}

/** Splits clean text by Unicode's rules for line breaks, in reading order. */
export function wordsOf(text: string, face: Typeface, widestEms: number): Word[] {
  const embedding = embeddingOf(text);
  let next = 0;
  return unbreakableParts(text)
    .flatMap((part) => cutToWidth(part, widestEms, face))
    .map((part) => {
      const from = next;
      next += part.length;
      const body = part.trimEnd();
      const pieces = piecesOf(body, from, embedding?.levels, face);
      const gap = piecesOf(part.slice(body.length).replace('\n', ''), from + body.length, embedding?.levels, face);
      const rightToLeft = embedding?.paragraphs.find(({ end }) => from <= end)?.level === 1;
      return { pieces, advance: advanceOf(pieces), gap, endsRow: part.endsWith('\n'), rightToLeft };
    });
}

/** Pieces from left to right, by rule L2 of the bidirectional algorithm. */
export function inVisualOrder(pieces: readonly Piece[]): Piece[] {
  const order = [...pieces];
  for (let level = Math.max(0, ...pieces.map((piece) => piece.level)); level > 0; level--) {
    for (let start = 0; start < order.length; start++) {
      let end = start;
      while (order[end]?.level >= level) end++;
      order.splice(start, end - start, ...order.slice(start, end).reverse());
      start = end;
    }
  }
  return order;
}
