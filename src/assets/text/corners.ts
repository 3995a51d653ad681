import type { Image } from '@napi-rs/canvas';
import type { Box, Stamp, Strip } from '../../show/models/text-art.js';
import type { TextSettings } from '../../show/settings/text.js';
import { cropToCover, scaledSize } from '../images/image.js';
import { type Frame, safeBox, shorterSide, typeSize } from './areas.js';
import type { Credits, Press } from './credits.js';
import { fitText, type Paragraph } from './fit.js';
import { pictureStrip, stripsOf } from './strips.js';
import type { Typeface } from './typeface.js';

/** As a share of the picture's shorter side. */
const MARK_TYPE_SIZE = 0.024;
const WIDEST_MARK_EMS = 19;

/** Logos of any shape get the same area, so that a long word mark weighs as much as a square badge. */
export function setLogo(logo: Image, { logoCorner, logoSize }: TextSettings, frame: Frame, stamps: Stamp[]): Strip {
  const safe = safeBox(frame);
  const scale = (logoSize * shorterSide(frame)) / Math.sqrt(logo.width * logo.height);
  const size = scaledSize(logo, Math.min(scale, (0.4 * safe.width) / logo.width, (0.33 * safe.height) / logo.height));
  const x = safe.x + (logoCorner.endsWith('right') ? safe.width - size.width : 0);
  const y = safe.y + (logoCorner.startsWith('bottom') ? safe.height - size.height : 0);
  return pictureStrip(cropToCover(logo, size), x, y, stamps);
}

/** The cover, title and artist on one small plate, in the top corner that the logo leaves free. */
export function setNowPlaying(
  { title, artist, cover }: Credits,
  frame: Frame,
  logo: Box | undefined,
  press: Press,
): Strip | undefined {
  const safe = safeBox(frame);
  const em = typeSize(frame, MARK_TYPE_SIZE);
  const pad = Math.round(em * 0.36);
  const side = cover ? Math.round(em * 2.15) : 0;
  const textX = cover ? side + Math.round(pad * 2.4) : pad * 2;
  const logoAtTop = logo?.y === safe.y;
  const width = Math.min(em * WIDEST_MARK_EMS, safe.width - (logoAtTop ? logo.width + em : 0)) - textX - pad * 2;
  const fitRow = (text: string, face: Typeface, largestPixels: number): Paragraph => {
    const sizes = { largestPixels, smallestPixels: largestPixels * 0.85 };
    return fitText(text, face, { width, height: safe.height / 6, maxRows: 1, ...sizes, padEms: [0.03, 0.08] });
  };
  const lines = [fitRow(title, press.heavy, em), fitRow(artist, press.regular, em * 0.84)];
  const textHeight = lines[0].height + lines[1].height;
  if (textHeight === 0) return undefined;
  const height = Math.max(side, textHeight) + 2 * pad;
  const top = (height - textHeight) / 2;
  const parts = lines.map((line, index) =>
    stripsOf(line, { x: textX, y: top + index * lines[0].height, centred: false }),
  );
  if (cover)
    parts.push([
      pictureStrip(cropToCover(cover, { width: side, height: side }), pad, (height - side) / 2, press.stamps),
    ]);
  const placements = parts.flatMap((strips, index) =>
    strips.flatMap(({ x, y, placements }) =>
      placements.map((each) => ({ ...each, x: x + each.x, y: y + each.y, opacity: index === 1 ? 0.8 : 1 })),
    ),
  );
  const right = textX + Math.max(lines[0].width, lines[1].width) + pad * 2;
  const x = logoAtTop && logo.x === safe.x ? safe.x + safe.width - right : safe.x;
  return { x, y: safe.y, width: right, height, placements, slices: [{ right, tinted: false }], plateRadius: pad * 1.3 };
}
