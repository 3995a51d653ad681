import { cellHeightOf, fillHorizon } from './horizon';
import { fillQuad, placeQuad, QUAD_BYTES } from './quads';

/** A band of about this many pixels stays in the processor's cache while everything in it is painted. */
const BAND_PIXELS = 46_080;

/** Paints the horizon and then the quads, in order. `pixels` has a row to spare after it. */
export function paintScenery(
  pixels: usize,
  horizon: usize,
  nodes: usize,
  camera: usize,
  quads: usize,
  count: i32,
  width: i32,
  height: i32,
): void {
  const end = quads + count * QUAD_BYTES;
  for (let quad = quads; quad < end; quad += QUAD_BYTES) placeQuad(camera, quad, width, height);
  const cellHeight = cellHeightOf(height);
  const bandHeight = cellHeight * max(1, BAND_PIXELS / width / cellHeight);
  for (let bottom = 0; bottom < height; bottom += bandHeight) {
    const top = min(height, bottom + bandHeight);
    fillHorizon(pixels, horizon, nodes, width, height, bottom, top);
    for (let quad = quads; quad < end; quad += QUAD_BYTES) fillQuad(pixels, quad, width, bottom, top);
  }
}
