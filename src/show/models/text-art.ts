import type { Size } from '../../maths/pinhole.js';
import type { Span } from '../show.js';
import type { Bitmap } from './bitmap.js';

/** Whole pixels, from the top left. */
export interface Box extends Size {
  x: number;
  y: number;
}

/** White ink: one alpha byte a pixel, packed by `packRuns`. */
export interface Coverage extends Size {
  runs: Uint8Array;
}

/** A word, an emoji or a picture at its final size. Each is stored once, however often it is used. */
export type Stamp = Coverage | Bitmap;

export interface Placement {
  /** An index into `TextArt.stamps`. */
  stamp: number;
  /** From the strip's top left. */
  x: number;
  y: number;
  opacity?: number;
}

/** A part of a strip, at its full height, that takes one ink. It starts where the one before it ends. */
export interface Slice {
  right: number;
  /** Emoji and pictures keep their own colours. */
  tinted: boolean;
  /** The seconds at which the singer reaches its left edge and its right edge. */
  sung?: [left: number, right: number];
}

/** What is drawn from one texture: a row of text, a picture, or both. */
export interface Strip extends Box {
  placements: Placement[];
  slices: Slice[];
  /** The corner radius of a dark plate behind it, if it has one. */
  plateRadius?: number;
}

export interface Card {
  /** The cover art. */
  sleeve?: Strip;
  /** Where the record is once it has slid out of the sleeve. */
  record: Box;
  title: Strip[];
  /** The artist, in the accent colour. */
  byline: Strip[];
  /** Holds all of the above, with a margin. */
  panel: Box;
  /** The part of the picture that is dimmed for it. */
  scrim: Box;
}

export interface LyricArt extends Span {
  rows: Strip[];
}

/** All text, set and rasterised for one frame size, so that drawing it needs no fonts. */
export interface TextArt {
  /** Empty where there is none. */
  title: string;
  artist: string;
  stamps: Stamp[];
  opening?: Card;
  closing?: Card;
  nowPlaying?: Strip;
  logo?: Strip;
  /** In order, and never two at once. */
  lyrics: LyricArt[];
}
