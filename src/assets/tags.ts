import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { IAudioMetadata, ILyricsTag } from 'music-metadata';
import { cached } from '../system/cache.js';
import type { Part } from './lyrics/lines.js';

export interface Tags {
  title?: string;
  artist?: string;
  cover?: Uint8Array;
  /** Each is text, which may or may not be timed, or ID3's list of timed syllables. */
  lyrics: (string | Part[])[];
}

const LYRICS_TAG = /lyr|^(?:USLT|ULT|SYLT)$/i;
const ID3_MILLISECONDS = 2;

/** From the raw tags: the library's own reading of LRC drops offsets and repeats. */
function lyricsOf({ native }: IAudioMetadata): Tags['lyrics'] {
  return Object.values(native)
    .flat()
    .filter(({ id }) => LYRICS_TAG.test(id))
    .map(({ value }) => {
      if (typeof value === 'string') return value;
      const { text = '', syncText, timeStampFormat } = value as Partial<ILyricsTag>;
      if (!syncText || timeStampFormat !== ID3_MILLISECONDS) return text;
      return syncText.map(({ text, timestamp = 0 }) => ({ text, start: timestamp / 1000 }));
    });
}

async function parseTags(path: string): Promise<Tags> {
  const { parseBlob } = await import('music-metadata');
  try {
    // A blob has no name, so the format is told by content and a wrong extension does no harm.
    const metadata = await parseBlob(await openAsBlob(path));
    const { title, artist, artists = [], albumartist, picture = [] } = metadata.common;
    const cover = picture.find(({ type }) => type === 'Cover (front)') ?? picture[0];
    const credited = artists.length > 1 && artist === artists[0] ? artists.join(', ') : artist;
    return { title, artist: credited || albumartist, cover: cover?.data, lyrics: lyricsOf(metadata) };
  } catch {
    return { lyrics: [] };
  }
}

/**
 * Tags that cannot be read count as none: whether the file is audio is for the decoder to say.
 * They are cached until the file changes, because loading the parser takes longer than setting all the text.
 */
export async function readTags(path: string): Promise<Tags> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  if (!stats?.isFile()) return { lyrics: [] };
  const { dev, ino, size, mtimeNs, ctimeNs } = stats;
  return cached('tags', ['tags', path, [dev, ino, size, mtimeNs, ctimeNs].join()], () => parseTags(path));
}
