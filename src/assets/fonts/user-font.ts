import { GlobalFonts } from '@napi-rs/canvas';
import { InputError } from '../../errors.js';
import { hashOf } from '../../system/cache.js';
import { readUserFile } from '../../system/user-file.js';

const MAX_MEGABYTES = 256;
const registered = new Set<string>();

/** Makes a font file known to the canvas, and gives the family name to ask for. */
export async function registerUserFont(path: string): Promise<string> {
  const bytes = await readUserFile(path, 'font', MAX_MEGABYTES);
  const family = `Swagmusic ${hashOf(bytes)}`;
  // Claiming every weight lets a variable font use its own, and keeps any other from being smeared into a false bold.
  if (!registered.has(family) && !GlobalFonts.register(bytes, family, { weight: '1 1000' })) {
    throw new InputError(`The font ${path} is not a TTF, OTF, TTC or WOFF font, or is damaged. Give another.`);
  }
  registered.add(family);
  return family;
}
