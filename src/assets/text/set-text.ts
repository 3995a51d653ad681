import { InputError } from '../../errors.js';
import type { Card, Stamp, TextArt } from '../../show/models/text-art.js';
import type { Preset } from '../../show/preset.js';
import { LONGEST_OPENING_SECONDS } from '../../show/text/timing.js';
import { describeMissingGlyph } from '../fonts/missing-glyphs.js';
import { registerUserFont } from '../fonts/user-font.js';
import { openImageFile } from '../images/image.js';
import type { LyricLine } from '../lyrics/lines.js';
import { type CardArea, clearOf, closingArea, type Frame, openingArea, shorterSide } from './areas.js';
import { setCard } from './card.js';
import { cleanText } from './clean.js';
import { setLogo, setNowPlaying } from './corners.js';
import type { Credits } from './credits.js';
import { setLyrics } from './lyric-rows.js';
import { createTypeface, languageOf, type Typeface } from './typeface.js';

/** The title's largest size, as shares of the picture's shorter side. */
const TITLE_SIZE = { opening: 0.165, closing: 0.11 };

function requireGlyphs(face: Typeface, text: string, where: string, removal: string): void {
  const missing = face.firstMissing(text);
  if (missing) throw new InputError(describeMissingGlyph(missing, where, removal));
}

/** Lays out and rasterises all text for one frame size. Text that no font can draw is refused. */
export async function setText(credits: Credits, lines: LyricLine[], preset: Preset, frame: Frame): Promise<TextArt> {
  const { text: settings } = preset;
  const { title, artist } = credits;
  const closingLine = settings.closingCard ? cleanText(settings.closingLine).trim() : '';
  const sung = lines.map(({ text }) => text).join('\n');
  const language = languageOf(title + artist + closingLine + sung);
  const family = settings.fontFile && (await registerUserFont(settings.fontFile));
  const stamps: Stamp[] = [];
  const [heavy, regular] = (['heavy', 'regular'] as const).map((weight) =>
    createTypeface(weight, language, stamps, family),
  );
  const press = { heavy, regular, stamps };
  if (settings.titleCard || settings.nowPlaying || settings.closingCard) {
    requireGlyphs(heavy, title, 'the title', '--title to give another');
    requireGlyphs(regular, artist, 'the artist', '--artist to give another');
  }
  requireGlyphs(regular, closingLine, 'text.closingLine', 'another line');
  requireGlyphs(heavy, sung, 'the lyrics', '--set text.lyrics=false');

  const logoImage = settings.logoFile && (await openImageFile(settings.logoFile, 'logo'));
  const logo = logoImage ? setLogo(logoImage, settings, frame, stamps) : undefined;
  const lyrics = await setLyrics(lines, settings.lyricsScale, frame, logo, heavy);

  function cardIn(area: CardArea, size: number, lastLine: string, lyricsBy: number): Card | undefined {
    if (!(title || artist || lastLine || credits.cover)) return undefined;
    const unit = shorterSide(frame);
    const tops = lyrics.filter(({ start }) => start < lyricsBy).map(({ rows }) => rows[0]?.y ?? frame.height);
    const height = Math.min(area.height, Math.min(...tops) - area.y);
    const free = clearOf({ ...area, height }, logo, unit * 0.01);
    return setCard(credits, lastLine, { ...area, ...free }, unit * size, press);
  }
  return {
    title,
    artist,
    stamps,
    logo,
    lyrics,
    opening: settings.titleCard
      ? cardIn(openingArea(frame, preset), TITLE_SIZE.opening, '', LONGEST_OPENING_SECONDS)
      : undefined,
    closing: settings.closingCard ? cardIn(closingArea(frame), TITLE_SIZE.closing, closingLine, Infinity) : undefined,
    nowPlaying: settings.nowPlaying ? setNowPlaying(credits, frame, logo, press) : undefined,
  };
}
