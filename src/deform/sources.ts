import { lastAtOrBefore, lerp, smoothstep, wrap } from '../maths/scalar.js';
import type { BeatClock } from '../score/beat-clock.js';
import { accentAt, meanLevel, sectionIndexAt } from '../score/readings.js';
import type { Accent, EnvelopeName, Score } from '../score/score.js';
import type { Stretch } from './lulls.js';
import type { Source, Value } from './settings.js';

export type Signal = (seconds: number) => number;

/** All that a value can follow. */
export interface Song {
  score: Score;
  clock: BeatClock;
  /** Where `breaks` is on. */
  lulls: Stretch[];
}

/** A band is averaged this far to either side, so that a shape swells and does not tremble. */
const BAND_EASE_SECONDS = 0.1;
const HIT_DECAY_SECONDS = 0.18;
const SECTION_EASE_SECONDS = 0.6;

/** The moments of a source that comes in strokes. */
export function strokesOf(source: Source, { score, clock }: Song): Accent[] | undefined {
  if (source === 'beat') return clock.beats.map(({ seconds, confidence }) => ({ seconds, strength: confidence }));
  if (source === 'hits') return score.accents.onset;
  return source === 'kick' || source === 'snare' || source === 'hat' ? score.accents[source] : undefined;
}

export function lullAt(lulls: Stretch[], seconds: number): Stretch | undefined {
  const lull = lulls[lastAtOrBefore(lulls.length, (at) => lulls[at].start, seconds)];
  return lull && seconds < lull.end ? lull : undefined;
}

/** A source's level at any time, from 0 to 1. */
function levelOf(source: Source, song: Song): Signal {
  const { score, clock, lulls } = song;
  if (source === 'beat') return (seconds) => (1 - wrap(clock.beatAt(seconds))) ** 3 * clock.confidenceAt(seconds);
  if (source === 'energy')
    return (seconds) => {
      const index = sectionIndexAt(score.sections, seconds);
      const { start, energy } = score.sections[index];
      const before = score.sections[index - 1]?.energy ?? energy;
      return lerp(before, energy, smoothstep(0, SECTION_EASE_SECONDS, seconds - start));
    };
  if (source === 'breaks')
    return (seconds) => {
      const lull = lullAt(lulls, seconds);
      return lull ? smoothstep(0, SECTION_EASE_SECONDS, Math.min(seconds - lull.start, lull.end - seconds)) : 0;
    };
  const strokes = strokesOf(source, song);
  if (strokes) return (seconds) => accentAt(strokes, seconds, HIT_DECAY_SECONDS);
  const envelope = score.envelopes[source as EnvelopeName];
  return (seconds) => meanLevel(envelope, seconds - BAND_EASE_SECONDS, seconds + BAND_EASE_SECONDS);
}

export function signalOf(value: Value, song: Song): Signal {
  if (typeof value === 'number') return () => value;
  const level = levelOf(value.follows, song);
  return (seconds) => lerp(value.min, value.max, level(seconds));
}

const STEPS_PER_SECOND = 25;

/** A speed's integral since the song began, so that a change of speed never makes anything jump. */
export function travelOf(speed: Value, song: Song): Signal {
  if (typeof speed === 'number') return (seconds) => speed * seconds;
  const speedAt = signalOf(speed, song);
  const lastStep = Math.max(1, Math.ceil(song.score.durationSeconds * STEPS_PER_SECOND));
  const totals = new Float64Array(lastStep + 1);
  let known = 0;
  return (seconds) => {
    const position = seconds * STEPS_PER_SECOND;
    const step = Math.max(0, Math.min(lastStep - 1, Math.floor(position)));
    for (; known <= step; known++)
      totals[known + 1] = totals[known] + speedAt((known + 0.5) / STEPS_PER_SECOND) / STEPS_PER_SECOND;
    return lerp(totals[step], totals[step + 1], position - step);
  };
}
