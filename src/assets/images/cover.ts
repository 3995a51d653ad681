import type { Image } from '@napi-rs/canvas';
import { InputError } from '../../errors.js';
import type { Loading } from '../loading.js';
import { openImage, openImageFile } from './image.js';

/** Where cover art may be, best first. */
export interface CoverSources {
  given?: string;
  fromPage?: string;
  inTags?: Uint8Array;
  beside: string[];
  songPath: string;
}

/** A cover that the user named must be readable. One that was only found is passed over with a note. */
export async function loadCover(sources: CoverSources, { onInput, onNote }: Loading): Promise<Image | undefined> {
  const { given, fromPage, inTags, beside, songPath } = sources;
  if (given) return openImageFile(given, 'cover');
  for (const source of [fromPage, inTags, ...beside]) {
    if (source === undefined) continue;
    try {
      if (typeof source !== 'string') return await openImage(source, `The cover in the tags of ${songPath}`);
      onInput(source);
      return await openImageFile(source, 'cover');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onNote?.(`${error.message} It is left out.`);
    }
  }
  return undefined;
}
