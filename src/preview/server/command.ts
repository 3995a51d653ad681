import { isAbsolute, relative, sep } from 'node:path';
import { type Fields, isFields } from '../../show/preset-fields.js';

const DEEPEST_PATH = 3;
/** Text that `--set` could take for data, or that would not survive a paste. */
const UNSAFE_TEXT = /^\s*([[{]|[-\d.e]+\s*$|(true|false|null)\s*$)|\p{Cc}/iu;

/** One word of a command, for a POSIX shell, or on Windows for PowerShell. */
export function quoted(word: string, platform = process.platform): string {
  if (/^[\w./][\w./=:+-]*$|^--?[a-z]+$/.test(word)) return word;
  return `'${platform === 'win32' ? word.replace(/['‘’‚‛]/g, '$&$&') : word.replaceAll("'", "'\\''")}'`;
}

/** Relative where that is within the working folder, and never like an option. */
export function shortPath(path: string): string {
  const within = relative('.', path);
  const short = isAbsolute(within) || within.split(sep)[0] === '..' ? path : within.replaceAll(sep, '/');
  return short.startsWith('-') ? `./${short}` : short;
}

/** The values for `--set` that make these changes to the picture. */
export function assignmentsOf(changes: Fields, path: string[] = []): string[] {
  return Object.entries(changes).flatMap(([key, value]) => {
    const here = [...path, key];
    if (here.join() === 'description') return [];
    const keys = isFields(value) ? Object.keys(value) : [];
    if (keys.length > 0 && here.length < DEEPEST_PATH && key !== 'customMoves') {
      return assignmentsOf(value as Fields, here);
    }
    if (typeof value !== 'string') return `${here.join('.')}=${JSON.stringify(value)}`;
    if (!UNSAFE_TEXT.test(value)) return `${here.join('.')}=${value}`;
    return `${path.join('.')}=${JSON.stringify({ [key]: value })}`;
  });
}

/** Options that are missing or false are left out, and a list repeats its option. */
export function commandLine(words: string[], options: Record<string, unknown>): string {
  const flags = Object.entries(options).flatMap(([name, values]) =>
    [values ?? false].flat().flatMap((value) => {
      if (typeof value === 'boolean') return value ? [`--${name}`] : [];
      return [`--${name}`, String(value)];
    }),
  );
  return ['swagmusic', ...words, ...flags].map((word) => quoted(word)).join(' ');
}
