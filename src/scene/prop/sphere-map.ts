import type { DataTexture } from 'three';
import { smoothstep } from '../../maths/scalar.js';
import { bitmapTexture } from '../texture.js';

/** GLSL that finds where a view-space normal lies in a sphere map, for a surface at `seen` in view space. */
export const SPHERE_MAP_GLSL = /* glsl */ `
vec2 sphereMapPlace(vec3 normal, vec3 seen) {
  vec3 back = -normalize(seen);
  vec3 right = normalize(vec3(back.z, 0.0, -back.x));
  return 0.5 + 0.49 * vec2(dot(right, normal), -dot(cross(back, right), normal));
}
`;

/** Paints a ball as seen from the front. `shade` gets each unit normal, and gives four numbers from 0 to 1. */
export function paintSphereMap(size: number, shade: (x: number, y: number, z: number) => number[]): DataTexture {
  const data = new Uint8ClampedArray(size * size * 4);
  for (let texel = 0; texel < size * size; texel++) {
    const [x, y] = [(2 * ((texel % size) + 0.5)) / size - 1, 1 - (2 * (Math.floor(texel / size) + 0.5)) / size];
    const length = Math.max(1, Math.hypot(x, y));
    const values = shade(x / length, y / length, Math.sqrt(Math.max(0, 1 - x * x - y * y)));
    for (let channel = 0; channel < 4; channel++) data[texel * 4 + channel] = 255 * values[channel];
  }
  return bitmapTexture({ width: size, height: size, data: new Uint8Array(data.buffer) }, 'smooth');
}

const band = (value: number, centre: number, half: number, soft = 0.04): number =>
  smoothstep(half + soft, half - soft, Math.abs(value - centre));

/**
 * What chrome reflects: a bright ceiling over a dark horizon, a window with panes or a softbox, and a coloured light
 * on each side. The channels weigh white, primary, secondary and surface, so one map serves every palette.
 */
export function paintSurroundings(indoors: boolean): DataTexture {
  return paintSphereMap(192, (x, y, z) => {
    const turn = Math.atan2(2 * z * x, 2 * z * z - 1);
    const rise = Math.asin(2 * z * y) + 0.3 + 0.07 * Math.sin(2.3 * turn + 1);
    const above = smoothstep(-0.025, 0.025, rise);
    const panes = indoors ? 1 - 0.8 * Math.max(band(turn, -0.75, 0.015, 0.03), band(rise, 0.72, 0.012, 0.025)) : 1;
    const pane = band(turn, -0.75, 0.42) * band(rise, 0.72, 0.3) * panes;
    // Strips in the ceiling: they run along a back, and ring a puddle.
    const overhead = y + 0.08 * x;
    const strips = Math.max(band(overhead, 0.7, 0.035, 0.02), 0.85 * band(overhead, 0.87, 0.03, 0.02));
    const sky = above * (0.2 + 0.72 * smoothstep(0.85, 0, rise) * smoothstep(0.6, 0.3, y));
    const floor = (1 - above) * smoothstep(-0.1, -0.8, rise);
    const right = band(turn, 1.45, 0.2, 0.08) * band(rise, 0.4, 0.6, 0.1);
    const left = band(turn, -1.85, 0.22, 0.08) * band(rise, 0.3, 0.65, 0.1);
    const rim = smoothstep(0.4, 0.12, z);
    const [white, dim] = [Math.max(pane, strips), 1 - 0.8 * Math.max(right, left)];
    return [
      Math.max(white, dim * (sky + floor * (indoors ? 0.5 : 0.3)) + 0.55 * rim + 0.03),
      Math.max(0.85 * right, floor * (indoors ? 0.22 : 0.5) * dim) * (1 - white),
      Math.max(0.85 * left, (indoors ? 0.1 : 0.4) * above * smoothstep(0.2, 0.8, rise)) * (1 - white),
      (0.1 + 0.16 * floor + 0.12 * above) * dim,
    ];
  });
}
