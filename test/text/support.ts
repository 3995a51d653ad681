import { writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { loadArtwork } from '../../src/assets/artwork.js';
import { presetSchema } from '../../src/show/preset.js';
import { PLAIN_SAFE_AREA } from '../../src/video/targets.js';
import { scratchFolder } from '../support/scratch.js';

/** A picture of equal upright stripes. */
export function picture(colors, { width = 40, height = 40, type = 'png' } = {}) {
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d');
  colors.forEach((color, index) => {
    pen.fillStyle = color;
    pen.fillRect((index * width) / colors.length, 0, width, height);
  });
  return canvas.toBuffer(`image/${type}` as 'image/png');
}

/** Writes files to a new folder, and gives a function from a name to its path there. */
export function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content as string);
  return (name) => join(folder, name);
}

/** The artwork of a song, with the notes given and the inputs declared. */
export async function artworkOf({ path = join(scratchFolder(), 'song.mp3'), song = {}, frame = {}, ...fields } = {}) {
  const [notes, inputs] = [[], []];
  const artwork = await loadArtwork(
    { path, name: parse(path).name, ...song },
    presetSchema.parse(fields),
    { width: 640, height: 360, safeArea: PLAIN_SAFE_AREA, ...frame },
    { onInput: (input) => inputs.push(input), onNote: (note) => notes.push(note) },
  );
  return { ...artwork, notes, inputs };
}
