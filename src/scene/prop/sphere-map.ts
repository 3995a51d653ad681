import type { Bitmap } from '../../show/models/bitmap.js';

/** GLSL that finds where a view-space normal lies in a sphere map, for a surface at `seen` in view space. */
export const SPHERE_MAP_GLSL = /* glsl */ `
vec2 sphereMapPlace(vec3 normal, vec3 seen) {
  vec3 back = -normalize(seen);
  vec3 right = normalize(vec3(back.z, 0.0, -back.x));
  return 0.5 + 0.49 * vec2(dot(right, normal), -dot(cross(back, right), normal));
}
`;

/** Paints a ball as seen from the front. `shade` gets each unit normal, and gives four numbers from 0 to 1. */
export function paintSphereMap(size: number, shade: (x: number, y: number, z: number) => number[]): Bitmap {
  const data = new Uint8ClampedArray(size * size * 4);
  for (let texel = 0; texel < size * size; texel++) {
    const [x, y] = [(2 * ((texel % size) + 0.5)) / size - 1, 1 - (2 * (Math.floor(texel / size) + 0.5)) / size];
    const length = Math.max(1, Math.sqrt(x * x + y * y));
    const values = shade(x / length, y / length, Math.sqrt(Math.max(0, 1 - x * x - y * y)));
    for (let channel = 0; channel < 4; channel++) data[texel * 4 + channel] = 255 * values[channel];
  }
  return { width: size, height: size, data: new Uint8Array(data.buffer) };
}
