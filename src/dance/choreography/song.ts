import { clamp, lastAtOrBefore } from '../../maths/scalar.js';
import { type BeatClock, createBeatClock } from '../../score/beat-clock.js';
import { HOPS_PER_SECOND, type Score } from '../../score/score.js';

/** The song as a dancer hears it. Stretches are given in beat numbers. */
export interface Song {
  score: Score;
  clock: BeatClock;
  /** Triple time: the bar is counted in threes. */
  triple: boolean;
  /** From 0 in silence to 1 in the song's loud parts. Its scale stretches to suit a song with little contrast. */
  drive(fromBeat: number, toBeat: number): number;
  isSilent(beat: number): boolean;
  /** How plainly there is a beat to dance to, from 0 to 1. */
  pulse(fromBeat: number, toBeat: number): number;
  /** The fastest tempo in a stretch. */
  bpm(fromBeat: number, toBeat: number): number;
  /** How hard the kick drum works: 1 is a full kick on every beat. */
  kicksPerBeat(fromBeat: number, toBeat: number): number;
}

const SILENT_LEVEL = 0.03;
/** A tempo this close to the song's own is taken for it, so that a player's wavering never flips half time. */
const SAME_TEMPO = 0.08;

/** The mean loudness from each beat to the next. */
function beatLevels({ envelopes: { loudness } }: Score, clock: BeatClock): Float32Array {
  return Float32Array.from(clock.beats, ({ seconds }, beat) => {
    const first = Math.round(seconds * HOPS_PER_SECOND);
    const end = Math.max(first + 1, Math.round(clock.secondsAt(beat + 1) * HOPS_PER_SECOND));
    let sum = 0;
    for (let hop = Math.max(0, first); hop < Math.min(end, loudness.length); hop++) sum += loudness[hop];
    return sum / 255 / (end - first);
  });
}

/** The mean of `valueAt` over the whole beats that a stretch touches. */
function meanOver(count: number, valueAt: (beat: number) => number, fromBeat: number, toBeat: number): number {
  const first = clamp(Math.floor(fromBeat), 0, count - 1);
  const end = clamp(Math.ceil(toBeat), first + 1, count);
  let sum = 0;
  for (let beat = first; beat < end; beat++) sum += valueAt(beat);
  return sum / (end - first);
}

export function hearSong(score: Score): Song {
  const clock = createBeatClock(score);
  const count = clock.beats.length;
  const levels = beatLevels(score, clock);
  const level = (from: number, to: number): number => meanOver(count, (beat) => levels[beat], from, to);
  const barLevels = Float32Array.from(clock.barStarts, (beat) => level(beat, beat + score.beatsPerBar))
    .filter((each) => each > SILENT_LEVEL)
    .sort();
  const loud = Math.max(0.2, barLevels[Math.floor(0.85 * barLevels.length)] ?? 0);
  const spread = Math.max(0.4 * loud, loud - (barLevels[Math.floor(0.1 * barLevels.length)] ?? 0));
  const kicks = score.accents.kick;
  return {
    score,
    clock,
    triple: score.beatsPerBar % 3 === 0,
    drive(from, to) {
      const here = level(from, to);
      // The power keeps the small ups and downs of a loud part from counting as quiet.
      const fallen = (Math.max(0, loud - here) / spread) ** 1.35;
      return clamp(Math.max(1 - 0.85 * fallen, (0.45 * here) / loud));
    },
    isSilent: (beat) => !(levels[beat] > SILENT_LEVEL),
    pulse: (from, to) => meanOver(count, (beat) => clock.beats[beat].confidence, from, to),
    bpm(from, to) {
      const window = Math.min(4, to - from);
      let fastest = 0;
      for (let beat = from; beat + window <= to; beat++) {
        fastest = Math.max(fastest, (60 * window) / (clock.secondsAt(beat + window) - clock.secondsAt(beat)));
      }
      return Math.abs(fastest - score.bpm) < SAME_TEMPO * score.bpm ? score.bpm : fastest;
    },
    kicksPerBeat(from, to) {
      const [start, end] = [clock.secondsAt(from), clock.secondsAt(to)];
      let sum = 0;
      let index = lastAtOrBefore(kicks.length, (at) => kicks[at].seconds, start) + 1;
      for (; index < kicks.length && kicks[index].seconds < end; index++) sum += kicks[index].strength;
      return sum / (to - from);
    },
  };
}
