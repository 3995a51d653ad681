// A room of triangles whose colours are worked out at their corners: several times faster here than in a software GL.
import { addTriangle, fillTriangle, TRIANGLE_BYTES } from './interior-triangles';
import { SHADED_BYTES, shadeVertex, VERTEX_BYTES } from './interior-vertices';

/** Its vertices' address and count, its indices' address and count, and whether it is furniture. */
const DRAW_BYTES = 20;

/**
 * Paints the draws in order. Only furniture is tested for depth. `depths` holds `bandRows` rows, which stay in the
 * processor's cache while they are painted. `triangles` has room for twice as many as there are.
 */
export function paintInterior(
  pixels: usize,
  depths: usize,
  scene: usize,
  draws: usize,
  drawCount: i32,
  shaded: usize,
  triangles: usize,
  width: i32,
  height: i32,
  bandRows: i32,
): void {
  let end = triangles;
  for (let draw = draws; draw < draws + drawCount * DRAW_BYTES; draw += DRAW_BYTES) {
    const solid = load<i32>(draw, 16) !== 0;
    for (let at = 0; at < load<i32>(draw, 4); at++)
      shadeVertex(scene, load<usize>(draw) + at * VERTEX_BYTES, shaded + at * SHADED_BYTES, solid);
    const indices = load<usize>(draw, 8);
    for (let at = indices; at < indices + (load<i32>(draw, 12) << 2); at += 12) {
      const a = shaded + load<i32>(at) * SHADED_BYTES;
      const b = shaded + load<i32>(at, 4) * SHADED_BYTES;
      const c = shaded + load<i32>(at, 8) * SHADED_BYTES;
      end = addTriangle(end, a, b, c, solid, f32(width), f32(height));
    }
  }
  for (let bottom = 0; bottom < height; bottom += bandRows) {
    const top = min(height, bottom + bandRows);
    const band = pixels + ((bottom * width) << 2);
    for (let at: usize = 0; at < usize(((top - bottom) * width) << 2); at += 16) {
      v128.store(band + at, i32x4.splat(0xff000000));
      v128.store(depths + at, i32x4.splat(0));
    }
    for (let triangle = triangles; triangle < end; triangle += TRIANGLE_BYTES)
      if (load<i32>(triangle) < top && load<i32>(triangle, 4) > bottom)
        fillTriangle(triangle, band, depths, width, bottom, top);
  }
}
