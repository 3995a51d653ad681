import { lerp } from '../../maths/scalar.js';
import type { Bitmap } from '../../show/models/bitmap.js';
import type { Slice, Stamp, Strip } from '../../show/models/text-art.js';
import type { SungWord } from '../lyrics/lines.js';
import { type Paragraph, type Row, rowSize } from './fit.js';

/** The slices of one piece: one for each word or syllable of it that is timed. Edges are shares of its width. */
function sungSlices({ from, text, rightToLeft }: Row['pieces'][number], words: readonly SungWord[]): Slice[] {
  const to = from + text.length;
  const slices = words
    .filter((word) => word.from < to && word.to > from)
    .map((word): Slice => {
      const [first, last] = [Math.max(from, word.from), Math.min(to, word.to)];
      const secondsAt = (offset: number): number =>
        lerp(word.start, word.end, (offset - word.from) / (word.to - word.from));
      return rightToLeft
        ? { right: (to - first) / text.length, tinted: true, sung: [secondsAt(last), secondsAt(first)] }
        : { right: (last - from) / text.length, tinted: true, sung: [secondsAt(first), secondsAt(last)] };
    });
  if (rightToLeft) slices.reverse();
  return slices.length > 0 ? slices : [{ right: 1, tinted: false }];
}

function stripOf(row: Row, { face, pixels }: Paragraph, words?: readonly SungWord[]): Omit<Strip, 'x' | 'y'> {
  const size = rowSize(row, pixels);
  const slices: Slice[] = [];
  const placements = row.pieces.map((piece, index) => {
    const { stamp, x, y, colored } = face.stamp(piece, pixels);
    const following = row.pieces[index + 1];
    const left = slices.at(-1)?.right ?? 0;
    const right = following ? (pixels * (piece.x + piece.right + following.x + following.left)) / 2 : size.width;
    const parts = words && !colored ? sungSlices(piece, words) : [{ right: 1, tinted: !colored }];
    for (const part of parts)
      slices.push({ ...part, right: Math.round(lerp(left, Math.max(left, right), part.right)) });
    return { stamp, x: x + Math.round(piece.x * pixels), y: y + Math.ceil(row.ascent * pixels) };
  });
  return { ...size, placements, slices };
}

/** A strip for each row, with the paragraph's top left at `x`, `y`. With `words`, only those are tinted, as sung. */
export function stripsOf(
  paragraph: Paragraph,
  { x, y, centred }: { x: number; y: number; centred: boolean },
  words?: readonly SungWord[],
): Strip[] {
  let top = Math.round(y);
  return paragraph.rows.map((row) => {
    const strip = stripOf(row, paragraph, words);
    const indent = (paragraph.width - strip.width) * (centred ? 0.5 : row.rightToLeft ? 1 : 0);
    top += strip.height;
    return { ...strip, x: Math.round(x + indent), y: top - strip.height };
  });
}

export function pictureStrip(picture: Bitmap, x: number, y: number, stamps: Stamp[]): Strip {
  const { width, height } = picture;
  const placements = [{ stamp: stamps.push(picture) - 1, x: 0, y: 0 }];
  return { x: Math.round(x), y: Math.round(y), width, height, placements, slices: [{ right: width, tinted: false }] };
}
