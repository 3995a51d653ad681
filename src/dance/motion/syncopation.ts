import { lastAtOrBefore, wrap } from '../../maths/scalar.js';
import { type Impulse, impulseResponse, timeToPeak } from '../body/spring.js';
import type { Slot } from '../choreography/slot.js';
import type { Song } from '../choreography/song.js';

const HIT_SPRING = { frequency: 13, decay: 10 };
export const HIT_RESPONSE = impulseResponse(HIT_SPRING);

const WEAKEST_HIT = 0.55;
/** An off-beat accent is a syncopation only if it stands up to the beats on either side. */
const STANDS_OUT = 0.95;
const BEATS_BETWEEN_HITS = 2.75;

/** A pop of the chest, with a twist to alternate sides, that peaks on each strong accent between the beats. */
export function syncopations(slot: Slot, song: Song): Impulse[] {
  if (slot.move.cue) return [];
  const { clock } = song;
  const accents = song.score.accents.onset;
  const indexAt = (beat: number): number =>
    lastAtOrBefore(accents.length, (index) => accents[index].seconds, clock.secondsAt(beat)) + 1;
  const strengthOn = (beat: number): number =>
    Math.max(0, ...accents.slice(indexAt(beat - 0.15), indexAt(beat + 0.15)).map(({ strength }) => strength));
  const hits: Impulse[] = [];
  let lastBeat = Number.NEGATIVE_INFINITY;
  for (const { seconds, strength } of accents.slice(indexAt(slot.startBeat), indexAt(slot.endBeat))) {
    const beat = clock.beatAt(seconds);
    if (strength < WEAKEST_HIT || Math.abs(wrap(beat) - 0.55) > 0.25 || beat - lastBeat < BEATS_BETWEEN_HITS) continue;
    if (strength < STANDS_OUT * Math.max(strengthOn(Math.floor(beat)), strengthOn(Math.ceil(beat)))) continue;
    lastBeat = beat;
    const pop = strength * song.drive(beat - 1, beat + 1);
    hits.push({ seconds: seconds - timeToPeak(HIT_SPRING), peaks: [pop, hits.length % 2 ? -pop : pop] });
  }
  return hits;
}
