import { DataTexture, LinearFilter, LinearMipmapNearestFilter, NearestFilter } from 'three';
import type { Bitmap } from '../show/models/bitmap.js';

/** A bitmap as a texture with v = 0 at its top. `exact` is for one texel to a pixel, and is the cheapest to read. */
export function bitmapTexture(
  { data, width, height }: Bitmap,
  sampling: 'exact' | 'smooth' | 'mipmapped',
): DataTexture {
  const texture = new DataTexture(data, width, height);
  texture.magFilter = sampling === 'exact' ? NearestFilter : LinearFilter;
  texture.minFilter = sampling === 'mipmapped' ? LinearMipmapNearestFilter : texture.magFilter;
  texture.generateMipmaps = sampling === 'mipmapped';
  texture.needsUpdate = true;
  return texture;
}
