import { readdir } from 'node:fs/promises';
import { join, parse } from 'node:path';

const folded = (name: string): string => name.normalize('NFC').toLowerCase();

const named = (stems: string[], extensions: string[]): string[] =>
  stems.flatMap((stem) => extensions.map((extension) => folded(`${stem}.${extension}`)));

/** The lyrics and the covers in a song's folder, in any letter case, best first. */
export async function filesBeside(songPath: string): Promise<Record<'lyrics' | 'covers', string[]>> {
  const { dir, name, base } = parse(songPath);
  const present = (await readdir(dir || '.').catch(() => [])).sort().map((file) => ({ file, key: folded(file) }));
  const find = (wanted: string[]): string[] =>
    [...new Set(wanted)].flatMap((each) =>
      present.filter(({ key }) => key === each).map(({ file }) => join(dir, file)),
    );
  return {
    lyrics: find(named([name, base], ['lrc', 'vtt', 'srt'])),
    // A PNG with the song's own name is as likely a frame or a sheet that was made from it.
    covers: find([
      ...named([name], ['jpg', 'jpeg', 'webp']),
      ...named(['cover', 'folder', 'front'], ['jpg', 'jpeg', 'png', 'webp']),
    ]),
  };
}
