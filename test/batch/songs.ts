import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder } from '../support/scratch.js';

export const TINY = { size: '64x36', fps: 2, preset: 'classic' };
export const TINY_FLAGS = Object.entries(TINY).flatMap(([name, value]) => [`--${name}`, value]);

/** A tone, as an 8-bit WAV. */
export function song(hertz = 220, seconds = 0.9) {
  const samples = Uint8Array.from({ length: seconds * 8000 }, (_, at) => 128 + 90 * Math.sin((at * hertz) / 1273));
  const header = Buffer.from(
    'RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data....',
    'latin1',
  );
  header.writeUInt32LE(samples.length + 36, 4);
  header.writeUInt32LE(samples.length, 40);
  return Buffer.concat([header, samples]);
}

/** A new folder that holds `files`, by path. Gives a function from a path within it to the whole path. */
export function folderWith(files = {}) {
  const root = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return (name = '') => join(root, name);
}

export const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
export const statuses = ({ tracks }) => Object.fromEntries(tracks.map(({ output, status }) => [output, status]));
