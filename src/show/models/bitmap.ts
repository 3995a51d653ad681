/** RGBA bytes, top row first, not premultiplied. */
export interface Bitmap {
  width: number;
  height: number;
  data: Uint8Array;
}
