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
    const sky = above * (0.3 + 0.62 * smoothstep(0.55, 0, rise) + 0.6 * smoothstep(1.05, 1.3, rise));
    const floor = (1 - above) * smoothstep(-0.08, -0.85, rise);
    const right = band(turn, 1.3, 0.3, 0.08) * band(rise, 0.45, 0.75, 0.1);
    const left = band(turn, -1.85, 0.32, 0.08) * band(rise, 0.3, 0.8, 0.1);
    const rim = smoothstep(0.42, 0.15, z);
    const dim = 1 - 0.85 * Math.max(right, left);
    return [
      Math.max(pane, dim * (sky * (indoors ? 0.95 : 0.8) + floor * (indoors ? 0.42 : 0.22)) + 0.3 * rim) + 0.03,
      Math.max(right, floor * 0.5 * dim) * (1 - pane),
      Math.max(left, 0.4 * above * dim * smoothstep(0.1, 0.7, rise)) * (1 - pane),
      (0.12 + 0.3 * floor + 0.15 * above) * dim,
    ];
  });
}
