import { setImmediate } from 'node:timers/promises';
import type { Box, LyricArt } from '../../show/models/text-art.js';
import type { LyricLine } from '../lyrics/lines.js';
import { boxBetween, centredBox, type Frame, isWide, typeSize } from './areas.js';
import { fitText } from './fit.js';
import { stripsOf } from './strips.js';
import type { Typeface } from './typeface.js';

/** As shares of the picture's shorter side. An upright video is watched on a small screen. */
const TYPE_SIZE = { wide: 0.044, upright: 0.054 };

/** The foot of the safe area, narrowed or raised to pass a logo there. */
function lyricArea(frame: Frame, logo: Box | undefined, gap: number): Box {
  const { x, y, width, height } = centredBox(frame, { margin: isWide(frame) ? 0.16 : 0 });
  const beside = logo && logo.y + logo.height > y + height / 2;
  const inset = beside ? Math.max(0, Math.min(logo.x + logo.width - x, x + width - logo.x) + gap) : 0;
  const raised = beside && inset > width * 0.12;
  const bottom = raised ? logo.y - gap : y + height;
  const side = raised ? 0 : inset;
  return boxBetween(x + side, bottom - height * 0.4, x + width - side, bottom);
}

export async function setLyrics(
  lines: readonly LyricLine[],
  scale: number,
  frame: Frame,
  logo: Box | undefined,
  face: Typeface,
): Promise<LyricArt[]> {
  const largestPixels = typeSize(frame, scale * TYPE_SIZE[isWide(frame) ? 'wide' : 'upright']);
  const area = lyricArea(frame, logo, largestPixels / 2);
  const room = { ...area, largestPixels, smallestPixels: largestPixels * 0.35, maxRows: 12 };
  const art: LyricArt[] = [];
  for (const { start, end, text, words } of lines) {
    // The canvas's memory is freed only between turns of the event loop.
    await setImmediate();
    const paragraph = fitText(text, face, { ...room, padEms: [0.42, 0.17] });
    const [x, y] = [area.x + (area.width - paragraph.width) / 2, area.y + area.height - paragraph.height];
    const strips = stripsOf(paragraph, { x, y, centred: true }, words);
    art.push({ start, end, rows: strips.map((strip) => ({ ...strip, plateRadius: paragraph.pixels * 0.26 })) });
  }
  return art;
}
