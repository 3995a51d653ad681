import { clamp, lerp, wrap } from '../maths/scalar.js';
import type { Stretch } from './lulls.js';
import { createRipples, type Ripple } from './ripples.js';
import type { DeformerSettings, Value } from './settings.js';
import { lullAt, type Signal, type Song, signalOf, travelOf } from './sources.js';

/** How much of each deformer there is at one moment. */
export interface Amounts {
  /** `phase` runs from 0 to 1. */
  wave: { amplitude: number; phase: number };
  ripples: Ripple[];
  /** From 0, whole, to 1, a puddle. */
  melt: number;
}

/** One melt: whole, sinking, lying, rising faster than it sank, whole. */
function meltShape(cycles: number): number {
  const share = wrap(cycles);
  return clamp(Math.min((share - 0.02) / 0.58, (0.98 - share) / 0.34));
}

/** In a loop a whole number of cycles go by, so that its two ends match. */
function cyclesOf(speed: Value, song: Song, loop?: Stretch): Signal {
  const travel = travelOf(speed, song);
  if (!loop) return travel;
  const perLoop = Math.round(travel(loop.end) - travel(loop.start));
  return (seconds) => (perLoop * (seconds - loop.start)) / (loop.end - loop.start);
}

export function createMelt(
  { enabled, amplitude, speed }: DeformerSettings['melt'],
  song: Song,
  loop?: Stretch,
): Signal {
  if (!enabled) return () => 0;
  const amplitudeAt = signalOf(amplitude, song);
  if (speed === 0) return amplitudeAt;
  const cycles = cyclesOf(speed, song, loop);
  if (typeof amplitude === 'number' || amplitude.follows !== 'breaks')
    return (seconds) => amplitudeAt(seconds) * meltShape(cycles(seconds));
  // Each break holds a whole number of melts, so that the object is itself again when the music returns.
  return (seconds) => {
    const lull = loop ? undefined : lullAt(song.lulls, seconds);
    if (!lull) return amplitude.min;
    const [first, last] = [cycles(lull.start), cycles(lull.end)];
    const share = last > first ? (cycles(seconds) - first) / (last - first) : 0;
    return lerp(amplitude.min, amplitude.max, meltShape(share * Math.max(1, Math.floor(last - first))));
  };
}

export function createAmounts(
  { wave, ripple, melt }: DeformerSettings,
  song: Song,
  loop?: Stretch,
): (seconds: number) => Amounts {
  const waveAmplitude = signalOf(wave.enabled ? wave.amplitude : 0, song);
  const waves = cyclesOf(wave.speed, song, loop);
  const ripplesAt = ripple.enabled ? createRipples(ripple, song, travelOf(ripple.speed, song)) : (): Ripple[] => [];
  const meltAt = createMelt(melt, song, loop);
  return (seconds) => ({
    wave: { amplitude: waveAmplitude(seconds), phase: wrap(waves(seconds)) },
    ripples: ripplesAt(seconds),
    melt: meltAt(seconds),
  });
}
