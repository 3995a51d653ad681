import { InputError } from '../../errors.js';

const PLS_ENTRY = /^file\s*(\d+)\s*=(.*)$/is;

/** The entries of an M3U or PLS playlist, in order. An M3U's comments stay in, since a name may start with `#`. */
export function parsePlaylist(text: string, path: string): string[] {
  if (text.includes('\0')) {
    throw new InputError(`The playlist ${path} is not UTF-8 text. Save it with the encoding UTF-8.`);
  }
  // Trimming also removes the byte order marks inside lists that were joined with `cat`.
  const lines = text.split('\n').flatMap((line) => line.trim() || []);
  if (lines.some((line) => /^#EXT-X-/i.test(line))) {
    throw new InputError(`The playlist ${path} is an HLS stream, not a list of tracks. Save the stream as one file.`);
  }
  if (/^<(\?xml|!doctype|html)/i.test(lines[0] ?? '')) {
    throw new InputError(`The playlist ${path} is a web page or XML. Save it as M3U or PLS.`);
  }
  const isPls = /\.pls$/i.test(path) || /^\[playlist\]$/i.test(lines[0] ?? '');
  if (!isPls) return lines.filter((line) => !/^#EXT[A-Z3]+(:|$)/i.test(line));
  return lines
    .flatMap((line) => {
      const [, number, entry] = PLS_ENTRY.exec(line) ?? [];
      return entry?.trim() ? { number: Number(number), entry: entry.trim() } : [];
    })
    .sort((a, b) => a.number - b.number)
    .map(({ entry }) => entry);
}
