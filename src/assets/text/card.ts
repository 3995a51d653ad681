import type { Image } from '@napi-rs/canvas';
import { lerp } from '../../maths/scalar.js';
import type { Bitmap } from '../../show/models/bitmap.js';
import type { Box, Card, Strip } from '../../show/models/text-art.js';
import { cropToCover } from '../images/image.js';
import { boxBetween, type CardArea } from './areas.js';
import { type Credits, fitCredits, type Press } from './credits.js';
import { pictureStrip, stripsOf } from './strips.js';

/** How far the record stands out of its sleeve, as a share of the sleeve's side. */
const RECORD_OUT = 0.56;
const RECORD_DIAMETER = 0.95;
/** In an area flatter than this, the sleeve stands beside the text and not above it. */
const FLAT_ASPECT = 2.2;

/** Puts what is see-through on dark card if it is light, and on light card if it is dark. */
function mountOnCard({ data }: Bitmap): void {
  let lightness = 0;
  for (let at = 0; at < data.length; at += 4)
    lightness += data[at + 3] * (data[at] + data[at + 1] + data[at + 2] - 300);
  const card = lightness > 0 ? 28 : 236;
  for (let at = 0; at < data.length; at += 4) {
    for (let channel = at; channel < at + 3; channel++)
      data[channel] = 0.5 + lerp(card, data[channel], data[at + 3] / 255);
    data[at + 3] = 255;
  }
}

/** The cover with a faint light edge, without which a dark one would have no outline on a dark set. */
function sleeveOf(cover: Image, side: number): Bitmap {
  const sleeve = cropToCover(cover, { width: side, height: side });
  mountOnCard(sleeve);
  const edge = Math.ceil(side / 250);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      if (Math.min(x, y, side - 1 - x, side - 1 - y) >= edge) continue;
      const at = (y * side + x) * 4;
      for (let channel = at; channel < at + 3; channel++) sleeve.data[channel] = lerp(sleeve.data[channel], 255, 0.2);
    }
  }
  return sleeve;
}

function around(boxes: readonly Box[], margin: number): Box {
  return boxBetween(
    Math.min(...boxes.map(({ x }) => x)) - margin,
    Math.min(...boxes.map(({ y }) => y)) - margin,
    Math.max(...boxes.map(({ x, width }) => x + width)) + margin,
    Math.max(...boxes.map(({ y, height }) => y + height)) + margin,
  );
}

/** A record, in its sleeve if there is cover art, with the title and the artist. `em` is the title's largest size. */
export function setCard(
  credits: Credits,
  lastLine: string,
  whole: CardArea,
  em: number,
  press: Press,
): Card | undefined {
  const { cover } = credits;
  const margin = Math.floor(Math.min(whole.width, whole.height) * 0.055);
  const area = boxBetween(
    whole.x + margin,
    whole.y + margin,
    whole.x + whole.width - margin,
    whole.y + whole.height - margin,
  );
  const flat = area.width > area.height * FLAT_ASPECT;
  const wordy = credits.title.length + credits.artist.length > 60;
  const tallest = flat
    ? Math.min(area.height, area.width * 0.24)
    : Math.min(area.height * (wordy ? 0.36 : 0.47), area.width * 0.52);
  const side = Math.floor(tallest * (cover ? 1 : flat ? 0.8 : 0.55));
  if (side < 2) return undefined;
  const emblemWidth = Math.floor(cover ? side * (1 + RECORD_OUT) : side);
  const gap = Math.floor(Math.min(side * 0.2, tallest * 0.12));
  const room = flat
    ? { width: area.width - emblemWidth - gap, height: area.height }
    : { width: area.width, height: area.height - side - gap };
  const lines = fitCredits(credits, lastLine, room, Math.min(em, room.height * 0.62), press);
  const textWidth = Math.max(0, ...lines.map(({ width }) => width));
  const textHeight = lines.reduce((sum, { height, spaceAbove }) => sum + spaceAbove + height, 0);

  // Text that reads from the right hangs from the right edge of its block.
  const hang = lines[0].rows[0]?.rightToLeft ? 1 : 0;
  const blockWidth = Math.max(textWidth, emblemWidth);
  const startOf = (width: number): number =>
    area.x + Math.floor(whole.centred ? (area.width - width) / 2 : flat ? 0 : hang * (blockWidth - width));
  const topOf = (height: number): number => area.y + Math.floor((area.height - height) / 2);
  const x = startOf(flat ? emblemWidth + gap + textWidth : emblemWidth);
  const y = topOf(flat ? side : side + gap + textHeight);
  let top = flat ? topOf(textHeight) : y + side + gap;
  const [title, byline]: Strip[][] = [[], []];
  for (const line of lines) {
    const left = flat ? x + emblemWidth + gap + hang * (textWidth - line.width) : startOf(line.width);
    const strips = stripsOf(line, { x: left, y: top + line.spaceAbove, centred: whole.centred && !flat });
    (line.accented ? byline : title).push(...strips);
    top += line.spaceAbove + line.height;
  }

  const sleeve = cover && pictureStrip(sleeveOf(cover, side), x, y, press.stamps);
  const diameter = Math.floor(cover ? side * RECORD_DIAMETER : side);
  const record = { x: x + emblemWidth - diameter, y: y + ((side - diameter) >> 1), width: diameter, height: diameter };
  const panel = around([sleeve ?? record, record, ...title, ...byline], margin);
  return { sleeve, record, title, byline, panel, scrim: whole.scrim };
}
