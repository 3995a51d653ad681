import type { Triple } from '../../maths/pinhole.js';
import type { Bitmap } from './bitmap.js';

/** Triangles that share a texture, or have none. */
export interface PropSurface {
  positions: Float32Array;
  normals: Float32Array;
  /** Red, green and blue as displayed, and then how much of a mirror it is, each from 0 to 1. */
  colors: Float32Array;
  indices: Uint32Array;
  /** v = 0 is the bitmap's top. Where its alpha is under a half, the surface is cut away. */
  texture?: { bitmap: Bitmap; uvs: Float32Array };
}

/** An object centred on the origin, upright, best seen from +z, with a longest side of 1. */
export interface PropModel {
  surfaces: PropSurface[];
  /** Its width, height and depth. */
  extent: Triple;
  /** Its triangles enclose it and face outwards, so their backs are never seen. */
  solid: boolean;
}
