import type { Bitmap } from '../../show/models/bitmap.js';

const MAX_TEXTURE_SIDE = 1024;

/** Alpha is kept only for a texture whose material is cut out by it. */
export async function decodeTexture(bytes: Uint8Array, source: string, cutOut: boolean): Promise<Bitmap> {
  const { decodeImage } = await import('../images/image.js');
  const bitmap = await decodeImage(bytes, source, MAX_TEXTURE_SIDE);
  if (!cutOut) for (let at = 3; at < bitmap.data.length; at += 4) bitmap.data[at] = 255;
  return bitmap;
}
