import { clamp, lastAtOrBefore, lerp, stretchIndexAt } from '../maths/scalar.js';
import { type Accent, HOPS_PER_SECOND, type Section } from './score.js';

/** An envelope at any time, from 0 to 1. */
export function levelAt(envelope: Uint8Array, seconds: number): number {
  if (envelope.length === 0) return 0;
  const position = clamp(seconds * HOPS_PER_SECOND, 0, envelope.length - 1);
  const hop = Math.floor(position);
  return lerp(envelope[hop], envelope[Math.min(hop + 1, envelope.length - 1)], position - hop) / 255;
}

/** An envelope's mean over a stretch, from 0 to 1. It changes smoothly as the stretch moves. */
export function meanLevel(envelope: Uint8Array, fromSeconds: number, toSeconds: number): number {
  const steps = Math.max(1, Math.round((toSeconds - fromSeconds) * HOPS_PER_SECOND));
  let sum = 0;
  for (let step = 0; step < steps; step++) sum += levelAt(envelope, lerp(fromSeconds, toSeconds, (step + 0.5) / steps));
  return sum / steps;
}

/** The strongest recent accent, each fading by 1/e in `decaySeconds`. */
export function accentAt(accents: readonly Accent[], seconds: number, decaySeconds: number): number {
  let level = 0;
  for (let index = lastAtOrBefore(accents.length, (at) => accents[at].seconds, seconds); index >= 0; index--) {
    const fade = Math.exp((accents[index].seconds - seconds) / decaySeconds);
    if (fade <= Math.max(level, 0.002)) break;
    level = Math.max(level, accents[index].strength * fade);
  }
  return level;
}

export function sectionIndexAt(sections: readonly Section[], seconds: number): number {
  return stretchIndexAt(sections, ({ start }) => start, seconds);
}
