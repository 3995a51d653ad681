import type { Triple } from '../../../maths/pinhole.js';
import { clamp, lerp } from '../../../maths/scalar.js';
import type { Music } from '../../../score/music.js';

export const TURN = 2 * Math.PI;

/** A place on a circle round the dancer. Angle 0 is straight behind, and positive is to the viewer's right. */
export function around(angle: number, radius: number, y = 0): Triple {
  return [Math.sin(angle) * radius, y, -Math.cos(angle) * radius];
}

/** A step along that circle. */
export function tangent(angle: number, length: number): Triple {
  return [Math.cos(angle) * length, 0, Math.sin(angle) * length];
}

/** A place on an upright wheel that faces the viewer. Angle 0 is straight up. */
export function onWheel([x, y, z]: Triple, angle: number, radius: number): Triple {
  return [x + Math.sin(angle) * radius, y + Math.cos(angle) * radius, z];
}

/** `steps + 1` points, for shares from 0 to 1. */
export function trace(steps: number, pointAt: (share: number) => Triple): Triple[] {
  return Array.from({ length: steps + 1 }, (_, step) => pointAt(step / steps));
}

/** Like `trace`, ending on the very point that it starts on, which is how a pen knows to close it. */
export function ring(steps: number, pointAt: (angle: number) => Triple): Triple[] {
  const points = Array.from({ length: steps }, (_, step) => pointAt((TURN * step) / steps));
  return [...points, points[0]];
}

function sample(values: Float32Array, share: number): number {
  const position = clamp(share) * (values.length - 1);
  const index = Math.floor(position);
  return lerp(values[index], values[Math.min(index + 1, values.length - 1)], position - index);
}

/** The spectrum from bass (0) to treble (1), averaged over `spread` of its width so that few bars miss nothing. */
export function bandAt(spectrum: Float32Array, share: number, spread = 0.02): number {
  return (sample(spectrum, share - spread) + 2 * sample(spectrum, share) + sample(spectrum, share + spread)) / 4;
}

/** The waveform, softened, and pinned to zero at both ends like a string. */
export function waveAt({ waveform }: Music, share: number): number {
  let soft = 0;
  for (let tap = -3; tap <= 3; tap++) soft += (4 - Math.abs(tap)) * sample(waveform, share + tap * 0.008);
  return (soft / 14) * Math.min(1, 5 * share, 5 * (1 - share));
}
