import type { Triple, View } from '../../maths/pinhole.js';
import { clamp, lastAtOrBefore } from '../../maths/scalar.js';

export type KeyFrame = View & { at: number };

/** Glides through views without overshooting any, and rests before the first and after the last. */
export function createKeyFramePath(keyFrames: readonly KeyFrame[]): (seconds: number) => View {
  const keys = keyFrames.toSorted((a, b) => a.at - b.at);
  return (seconds) => {
    const index = lastAtOrBefore(keys.length, (at) => keys[at].at, seconds);
    if (index < 0 || index === keys.length - 1) return keys[clamp(index, 0, keys.length - 1)];
    const span = keys[index + 1].at - keys[index].at;
    const t = (seconds - keys[index].at) / span;
    const glide = (value: (key: View) => number): number => {
      const slopeAfter = (at: number): number => {
        const [from, to] = [keys[at], keys[at + 1]];
        return from && to && to.at > from.at ? (value(to) - value(from)) / (to.at - from.at) : 0;
      };
      // The harmonic mean of the slopes on either side keeps a cubic monotonic.
      const tangent = (at: number): number => {
        const [before, after] = [slopeAfter(at - 1), slopeAfter(at)];
        return before * after > 0 ? (2 * span * before * after) / (before + after) : 0;
      };
      const rise = value(keys[index + 1]) - value(keys[index]);
      return (
        value(keys[index]) +
        rise * t * t * (3 - 2 * t) +
        t * (1 - t) * ((1 - t) * tangent(index) - t * tangent(index + 1))
      );
    };
    const point = (field: 'position' | 'lookAt'): Triple => [
      glide((key) => key[field][0]),
      glide((key) => key[field][1]),
      glide((key) => key[field][2]),
    ];
    return { position: point('position'), lookAt: point('lookAt'), fovDegrees: glide((key) => key.fovDegrees) };
  };
}
