import type { Image } from '@napi-rs/canvas';
import type { Size } from '../../maths/pinhole.js';
import type { Stamp } from '../../show/models/text-art.js';
import { fitText, type Paragraph } from './fit.js';
import type { Typeface } from './typeface.js';

/** What everything is set with. */
export interface Press {
  heavy: Typeface;
  regular: Typeface;
  stamps: Stamp[];
}

export interface Credits {
  title: string;
  artist: string;
  cover?: Image;
}

export interface CreditLine extends Paragraph {
  spaceAbove: number;
  accented: boolean;
}

/** A title that ends in brackets, such as "(Club Mix)" or "[feat. Someone]". */
const WITH_VERSION = /^([^([\n]{2,}?) ([([][^\n]*[)\]])$/;

/** The title as large as it can be, up to `em`, and under it in smaller type its version, the artist and a last line. */
export function fitCredits(
  { title, artist }: Credits,
  lastLine: string,
  { width, height }: Size,
  em: number,
  press: Press,
): CreditLine[] {
  const [, name = title, version = ''] = WITH_VERSION.exec(title) ?? [];
  const smaller = [
    { text: version, size: 0.78, space: 0.2, accented: false },
    { text: artist, size: 1, space: 0.38, accented: true },
    { text: lastLine, size: 0.78, space: 0.9, accented: false },
  ].filter(({ text }) => text);

  function fitAt(artistPixels: number): CreditLine[] {
    const lines = smaller.map(({ text, size, space, accented }) => {
      const largestPixels = artistPixels * size;
      const room = { width, height: Math.min(artistPixels * 2.5, (height * 0.5) / smaller.length), maxRows: 2 };
      const line = fitText(text, press.regular, {
        ...room,
        largestPixels,
        smallestPixels: em * 0.11,
        padEms: [0.01, 0.08],
      });
      return { ...line, spaceAbove: Math.floor(line.pixels * space), accented };
    });
    const left = lines.reduce((rest, line) => rest - line.height - line.spaceAbove, height);
    const room = { width, height: left, maxRows: 6, largestPixels: em, smallestPixels: em * 0.2 };
    return [
      { ...fitText(name, press.heavy, { ...room, padEms: [0.01, 0.015] }), spaceAbove: 0, accented: false },
      ...lines,
    ];
  }

  const artistPixels = Math.min(em * (name ? 0.38 : 0.6), height * 0.17);
  const lines = fitAt(artistPixels);
  // A long title has had to shrink, and the artist must not outweigh it.
  return name && lines[0].pixels * 0.6 < artistPixels ? fitAt(lines[0].pixels * 0.6) : lines;
}
