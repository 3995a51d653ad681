import type { Preset } from '../show/preset.js';
import { MAX_CREDIT_LENGTH } from '../show/settings/text.js';
import type { Assets } from '../show/show.js';
import type { Loading } from './loading.js';
import { readTags } from './tags.js';
import type { Frame } from './text/areas.js';
import { filesBeside } from './text/beside.js';
import { cleanText } from './text/clean.js';

export interface Song {
  /** The audio file on this machine. */
  path: string;
  /** A safe file stem, and the title of last resort. */
  name: string;
  /** From the page that a link led to. */
  title?: string;
  artist?: string;
  coverPath?: string;
}

type Artwork = Pick<Assets, 'text' | 'background' | 'coverPalettes'>;

const PALETTE_SAMPLE = { width: 48, height: 48 };

/** What was given, even if it is empty, or else the first thing found that is not blank. */
function creditOf(given: string | undefined, ...found: (string | undefined)[]): string {
  if (given !== undefined) return cleanText(given).trim();
  const tidy = (text = ''): string => cleanText(text.slice(0, MAX_CREDIT_LENGTH).replaceAll('\n', ' ')).trim();
  return found.map(tidy).find(Boolean) ?? '';
}

async function loadBackground(path: string, frame: Frame): Promise<Artwork['background']> {
  const { cropToCover, openImageFile } = await import('./images/image.js');
  return cropToCover(await openImageFile(path, 'background image'), frame);
}

async function loadFromSong(song: Song, preset: Preset, frame: Frame, loading: Loading): Promise<Artwork> {
  const { text: settings, palette } = preset;
  const songPath = song.path;
  const [tags, beside, { loadCover }] = await Promise.all([
    readTags(songPath),
    filesBeside(songPath),
    import('./images/cover.js'),
  ]);
  const covers = { given: settings.coverFile, fromPage: song.coverPath, inTags: tags.cover, beside: beside.covers };
  const wantsCover = palette.fromCover || settings.cover;
  const cover = wantsCover ? await loadCover({ ...covers, songPath }, loading) : undefined;
  const artwork: Artwork = {};
  if (cover && palette.fromCover) {
    const [{ cropToCover }, { coverPalettes }] = await Promise.all([
      import('./images/image.js'),
      import('./images/cover-palettes.js'),
    ]);
    artwork.coverPalettes = coverPalettes(cropToCover(cover, PALETTE_SAMPLE));
  }
  if (!settings.visible) return artwork;

  const sources = { given: settings.lyricsFile, beside: beside.lyrics, tags: tags.lyrics, songPath };
  const hasLyrics = settings.lyrics && (sources.given || sources.beside.length > 0 || sources.tags.length > 0);
  const lines = hasLyrics ? await (await import('./lyrics/lyrics.js')).loadLyrics(sources, loading) : [];
  const credits = {
    title: creditOf(settings.title, song.title, tags.title, song.name.replaceAll('_', ' ')),
    artist: creditOf(settings.artist, song.artist, tags.artist),
    cover: settings.cover ? cover : undefined,
  };
  const { setText } = await import('./text/set-text.js');
  return { ...artwork, text: await setText(credits, lines, preset, frame) };
}

/**
 * Everything that is drawn from the song's tags, fonts, lyrics and pictures, made for one frame size.
 * Each library is loaded only if there is something for it to read.
 */
export async function loadArtwork(song: Song, preset: Preset, frame: Frame, loading: Loading): Promise<Artwork> {
  const { imageFile } = preset.stage.background;
  return {
    ...(imageFile && { background: await loadBackground(imageFile, frame) }),
    ...((preset.text.visible || preset.palette.fromCover) && (await loadFromSong(song, preset, frame, loading))),
  };
}
