import { type Random, smoothNoise } from '../../src/maths/random.js';
import { clamp, lerp, wrap } from '../../src/maths/scalar.js';
import { type Arrangement, bell, type Part, whole } from './music.js';

export interface Performance {
  /** The time of every beat of the arrangement; the clip starts at 0. */
  beatSeconds: number[];
  /** The notes that sound in the clip, timed in seconds. */
  parts: Part[];
}

/** Plays a stretch of an arrangement with the drift, swing and untidiness of its feel. Music sounds from `from` to `to`. */
export function perform(random: Random, arrangement: Arrangement, from: number, to: number): Performance {
  const { feel, beatsPerBar, beatCount, swingBeats, bpm } = arrangement;
  const latestBar = Math.max(0, Math.floor((beatCount - (1.15 * (to - from) * bpm) / 60) / beatsPerBar) - 1);
  const startsCleanly = from > 0 || random.chance(0.1);
  const firstBeat = whole(random, 0, latestBar) * beatsPerBar + (startsCleanly ? 0 : random.between(0, beatsPerBar));
  const times = timeBeats(random, arrangement, firstBeat);
  const timeOf = (beats: number[], beat: number): number => {
    const index = clamp(Math.floor(beat), 0, beats.length - 2);
    return lerp(beats[index], beats[index + 1], beat - index);
  };
  const shift = from - timeOf(times, firstBeat);
  const beatSeconds = times.map((seconds) => seconds + shift);
  const swing = random.between(0.56, 0.73);
  const secondsAt = (beat: number): number => {
    if (swingBeats === 0) return timeOf(beatSeconds, beat);
    const share = wrap(beat / swingBeats);
    const swung = share < 0.5 ? share * 2 * swing : lerp(swing, 1, share * 2 - 1);
    return timeOf(beatSeconds, beat + (swung - share) * swingBeats);
  };
  const transposition = whole(random, -3, 3) + bell(random) * 0.12;
  const dynamicsSeed = whole(random, 0, 1e9);
  const parts = arrangement.parts.map((part): Part => {
    const isVoice = part.sound === 'singer' || part.sound === 'rapper';
    const isLoose = feel !== 'machine' || isVoice;
    const jitter = isVoice
      ? random.between(0.01, 0.035)
      : isLoose
        ? random.between(0.002, part.role === 'drums' ? 0.008 : 0.016)
        : 0;
    const lag = part.role === 'drums' ? 0 : bell(random) * jitter * 0.6;
    const notes = part.notes.flatMap((note) => {
      const due = secondsAt(note.start);
      if (due < (startsCleanly ? from - 0.03 : -2) || due > to) return [];
      const swell = feel === 'rubato' ? 0.25 * smoothNoise(dynamicsSeed, note.start / 6) : 0;
      return {
        start: due + lag + bell(random) * jitter,
        length: Math.max(0.03, secondsAt(note.start + note.length) - due),
        pitch: note.pitch + (part.role === 'drums' ? 0 : transposition),
        velocity: note.velocity * (1 + swell + (isLoose ? 0.08 * bell(random) : 0)),
      };
    });
    return { ...part, notes };
  });
  return { beatSeconds, parts: parts.filter((part) => part.notes.length > 0) };
}

function timeBeats(random: Random, { feel, bpm, beatsPerBar, beatCount }: Arrangement, firstBeat: number): number[] {
  const freedom = { machine: 0, band: random.between(0.03, 0.18), rubato: random.between(0.3, 1.7) }[feel];
  const seed = whole(random, 0, 1e9);
  const lilt = Array.from({ length: beatsPerBar }, () => 0.035 * bell(random));
  const change = random.chance(0.06) ? random.between(-0.25, 0.25) : 0;
  const changeFrom = firstBeat + random.between(4, 24);
  const changeBeats = random.pick([1, 8, 24]);
  let seconds = 0;
  return Array.from({ length: beatCount + 2 }, (_, beat) => {
    const phraseEnd = feel === 'rubato' ? 0.3 * wrap((beat + 0.5) / (4 * beatsPerBar)) ** 8 : 0;
    const wander = 0.13 * smoothNoise(seed, beat / 7) + 0.035 * bell(random) + lilt[beat % beatsPerBar] + phraseEnd;
    const now = seconds;
    seconds += (60 / bpm) * Math.exp(freedom * wander + change * clamp((beat - changeFrom) / changeBeats));
    return now;
  });
}
