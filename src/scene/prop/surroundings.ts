import type { DataTexture } from 'three';
import { clamp, smoothstep } from '../../maths/scalar.js';
import type { Moment } from '../../show/moment.js';
import { bitmapTexture } from '../texture.js';
import { paintSphereMap } from './sphere-map.js';

const SIZE = 192;
const STEEL = [0.93, 0.97, 1];

const painted = new Map<boolean, Uint8Array>();

const band = (value: number, centre: number, half: number, soft = 0.04): number =>
  smoothstep(half + soft, half - soft, Math.abs(value - centre));

/** How much white, primary, secondary and surface a mirror with this normal shows. */
function mirrored(x: number, y: number, z: number, indoors: boolean): number[] {
  const turn = Math.atan2(2 * z * x, 2 * z * z - 1);
  const rise = Math.asin(2 * z * y) + 0.36 + 0.07 * Math.sin(2.3 * turn + 1);
  const above = smoothstep(-0.025, 0.025, rise);
  const bars = indoors ? Math.max(band(turn, -0.75, 0.015, 0.03), band(rise, 0.78, 0.012, 0.025)) : 0;
  const pane = band(turn, -0.75, 0.42) * band(rise, 0.78, 0.28) * (1 - 0.8 * bars);
  // Strips in the ceiling: they run along a back, and ring a puddle.
  const overhead = y + 0.08 * x;
  const strips = Math.max(
    band(overhead, 0.66, 0.04, 0.025),
    0.95 * band(overhead, 0.875, 0.03, 0.02),
    0.62 * smoothstep(0.93, 0.965, overhead),
  );
  // The ceiling is dark between them, since chrome reads by its contrast.
  const sky = above * (0.05 + 0.95 * clamp(1 - rise / 1.45) * smoothstep(0.62, 0.2, y));
  const floor = (1 - above) * smoothstep(-0.06, -0.5, rise) * (1 - 0.6 * band(y, -0.68, 0.05, 0.06));
  const right = band(turn, 1.45, 0.2, 0.08) * band(rise, 0.4, 0.6, 0.1);
  const left = band(turn, -1.85, 0.22, 0.08) * band(rise, 0.3, 0.65, 0.1);
  const rim = smoothstep(0.3, 0.08, z);
  const [white, dim] = [Math.max(pane, strips), 1 - 0.8 * Math.max(right, left)];
  return [
    Math.max(white, dim * (indoors ? sky + 0.55 * floor : sky * sky + 0.18 * floor) + 0.3 * rim + 0.04),
    Math.max(0.85 * right, floor * (indoors ? 0.2 : 0.55) * dim) * (1 - white),
    Math.max(0.85 * left, (indoors ? 0.08 : 0.22) * above * band(y, 0.45, 0.12, 0.14)) * (1 - white),
    (0.12 + 0.1 * floor + 0.1 * above) * dim,
  ];
}

/**
 * The sphere map of what chrome reflects: a bright ceiling over a dark horizon, a window or a softbox, and a coloured
 * light on each side. It is coloured once for each palette, which spares every pixel the work.
 */
export function createSurroundings(indoors: boolean): { texture: DataTexture; update(moment: Moment): void } {
  const colors = new Uint8ClampedArray(SIZE * SIZE * 4);
  const texture = bitmapTexture({ width: SIZE, height: SIZE, data: new Uint8Array(colors.buffer) }, 'smooth');
  let shown = '';
  return {
    texture,
    update({ palette: { primary, secondary, surface } }) {
      const wanted = [primary, secondary, surface].join();
      if (wanted === shown) return;
      shown = wanted;
      const data = painted.get(indoors) ?? paintSphereMap(SIZE, (x, y, z) => mirrored(x, y, z, indoors)).data;
      painted.set(indoors, data);
      for (let at = 0; at < data.length; at += 4)
        for (let channel = 0; channel < 3; channel++) {
          const lamps = data[at + 1] * primary[channel] + data[at + 2] * secondary[channel];
          colors[at + channel] = data[at] * STEEL[channel] + lamps + data[at + 3] * surface[channel];
        }
      texture.needsUpdate = true;
    },
  };
}
