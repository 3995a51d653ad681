import { lastAtOrBefore, lerp, wrap } from '../maths/scalar.js';
import type { Accent } from '../score/score.js';
import type { DeformerSettings } from './settings.js';
import { type Signal, type Song, signalOf, strokesOf } from './sources.js';

/** At the default speed that is under three a second, so that the reflections never flash. */
export const MOST_RIPPLES = 2;

export interface Ripple {
  /** From 0, before it enters the object, to 1, after it has left. */
  progress: number;
  amplitude: number;
}

/** Spaces strokes so that at most MOST_RIPPLES are ever under way, keeping the stronger of two close ones. */
function spaceOut(strokes: Accent[], travel: Signal): { travel: number; strength: number }[] {
  const kept: { travel: number; strength: number }[] = [];
  for (const { seconds, strength } of strokes) {
    const launch = { travel: travel(seconds), strength };
    const last = kept.at(-1);
    if (!last || launch.travel - last.travel >= 1 / MOST_RIPPLES) kept.push(launch);
    else if (strength > last.strength * 1.25) kept[kept.length - 1] = launch;
  }
  return kept;
}

/** Each stroke of the beat or a drum launches a ripple as strong as itself. Otherwise one follows another. */
export function createRipples(
  { amplitude }: DeformerSettings['ripple'],
  song: Song,
  travel: Signal,
): (seconds: number) => Ripple[] {
  const strokes = typeof amplitude === 'number' ? undefined : strokesOf(amplitude.follows, song);
  if (typeof amplitude === 'number' || !strokes) {
    const amplitudeAt = signalOf(amplitude, song);
    return (seconds) => [{ progress: wrap(travel(seconds)), amplitude: amplitudeAt(seconds) }];
  }
  const launches = spaceOut(strokes, travel);
  return (seconds) => {
    const now = travel(seconds);
    const count = lastAtOrBefore(launches.length, (at) => launches[at].travel, now) + 1;
    return launches
      .slice(Math.max(0, count - MOST_RIPPLES), count)
      .map((launch) => ({
        progress: now - launch.travel,
        amplitude: lerp(amplitude.min, amplitude.max, launch.strength),
      }))
      .filter(({ progress }) => progress < 1);
  };
}
