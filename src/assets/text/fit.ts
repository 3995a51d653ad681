import type { Size } from '../../maths/pinhole.js';
import type { Typeface } from './typeface.js';
import { advanceOf, inVisualOrder, type Piece, type Word, wordsOf } from './words.js';

/** In ems, and holding all of its ink. */
export interface Row {
  /** From left to right, each with the `x` of its origin. */
  pieces: (Piece & { x: number })[];
  width: number;
  ascent: number;
  descent: number;
  rightToLeft: boolean;
}

export interface Room extends Size {
  /** The type is as large as fits between these. What does not fit at the smallest ends in an ellipsis. */
  largestPixels: number;
  smallestPixels: number;
  maxRows: number;
  /** Space around each row, for a plate or for leading. */
  padEms: [across: number, down: number];
}

export interface Paragraph extends Size {
  rows: Row[];
  pixels: number;
  face: Typeface;
}

const LEAST_ASCENT_EMS = 0.8;
const LEAST_DESCENT_EMS = 0.2;
const SHRINK_STEP = 0.95;

function wrap(words: readonly Word[], widthEms: number): Word[][] {
  const rows: Word[][] = [];
  let used = Infinity;
  for (const word of words) {
    if (used + word.advance > widthEms) {
      rows.push([]);
      used = 0;
    }
    rows[rows.length - 1].push(word);
    used += word.endsRow ? Infinity : word.advance + advanceOf(word.gap);
  }
  return rows;
}

/** As few rows as `wrap` gives, but of even length, so that no word is left alone on the last. */
function wrapEvenly(words: readonly Word[], widthEms: number): Word[][] {
  const count = wrap(words, widthEms).length;
  let [narrow, wide] = [0, widthEms];
  while (count > 1 && wide - narrow > 0.1) {
    const middle = (narrow + wide) / 2;
    if (wrap(words, middle).length > count) narrow = middle;
    else wide = middle;
  }
  return wrap(words, wide);
}

function rowOf(words: readonly Word[], [across, down]: Room['padEms']): Row {
  const inOrder = words.flatMap(({ pieces, gap }, index) => (index < words.length - 1 ? [...pieces, ...gap] : pieces));
  let [x, left, right, ascent, descent] = [0, Infinity, 0, LEAST_ASCENT_EMS, LEAST_DESCENT_EMS];
  const placed = inVisualOrder(inOrder).map((piece) => {
    [left, right] = [Math.min(left, x + piece.left), Math.max(right, x + piece.right)];
    [ascent, descent] = [Math.max(ascent, piece.ascent - down), Math.max(descent, piece.descent - down)];
    x += piece.advance;
    return { ...piece, x: x - piece.advance };
  });
  left = Math.min(left, right);
  return {
    pieces: placed.filter(({ text }) => text.trim()).map((piece) => ({ ...piece, x: piece.x - left + across })),
    width: right - left + 2 * across,
    ascent: ascent + down,
    descent: descent + down,
    rightToLeft: words[0].rightToLeft,
  };
}

export function rowSize({ width, ascent, descent }: Row, pixels: number): Size {
  return { width: Math.ceil(width * pixels), height: Math.ceil(ascent * pixels) + Math.ceil(descent * pixels) };
}

/** Sets clean text as large as the room allows. */
export function fitText(text: string, face: Typeface, room: Room): Paragraph {
  const { padEms, maxRows } = room;
  const smallest = Math.max(1, room.smallestPixels);
  const emsAt = (pixels: number): number => room.width / pixels - 2 * padEms[0];
  const words = wordsOf(text, face, emsAt(smallest) * 0.9);

  function set(some: readonly Word[], pixels: number): Paragraph | undefined {
    if (wrap(some, emsAt(pixels)).length > maxRows) return undefined;
    const rows = wrapEvenly(some, emsAt(pixels)).map((row) => rowOf(row, padEms));
    const sizes = rows.map((row) => rowSize(row, pixels));
    const width = Math.max(0, ...sizes.map((size) => size.width));
    const height = sizes.reduce((sum, size) => sum + size.height, 0);
    return width <= room.width && height <= room.height ? { rows, pixels, face, width, height } : undefined;
  }

  for (let pixels = Math.max(smallest, room.largestPixels); pixels >= smallest; pixels *= SHRINK_STEP) {
    const paragraph = set(words, pixels);
    if (paragraph) return paragraph;
  }
  const [ellipsis] = wordsOf('…', face, Infinity);
  for (let count = wrap(words, emsAt(smallest)).slice(0, maxRows).flat().length; count > 0; count--) {
    const last = words[count - 1];
    const dots = { ...ellipsis.pieces[0], level: last.rightToLeft ? 1 : 0, from: text.length };
    const cut = { ...last, pieces: [...last.pieces, dots], advance: last.advance + dots.advance };
    const paragraph = set([...words.slice(0, count - 1), cut], smallest);
    if (paragraph) return paragraph;
  }
  return { rows: [], pixels: smallest, face, width: 0, height: 0 };
}
