import { lastAtOrBefore, wrap } from '../maths/scalar.js';
import type { Accent, Beat } from '../score/score.js';
import type { BeatGrid } from './beat-grid.js';
import type { GivenBeat } from './beats-file.js';

type Bars = Pick<BeatGrid, 'beats' | 'beatsPerBar'>;

/** How much evidence, in bars' worth, it takes to believe that a bar was cut short. */
const ODD_BAR_COST = 3;
/** What a strong accent on a beat says for a downbeat, against the tracker's having heard one there. */
const ACCENT_WEIGHT = 0.2;

/** The commonest length of a bar. */
function metreOf(beats: readonly GivenBeat[]): number {
  const bars = new Map<number, number>();
  beats.forEach(({ barPosition = 0 }, at) => {
    if (barPosition > 1 && beats[at + 1]?.barPosition === 1) bars.set(barPosition, (bars.get(barPosition) ?? 0) + 1);
  });
  const highest = beats.reduce((most, { barPosition = 0 }) => Math.max(most, barPosition), 4);
  return [...bars].sort((a, b) => b[1] - a[1])[0]?.[0] ?? highest;
}

function nearest<Event extends { seconds: number }>(
  events: Event[],
  seconds: number,
  within: number,
): Event | undefined {
  const event = events[lastAtOrBefore(events.length, (at) => events[at].seconds, seconds + within)];
  return event && event.seconds >= seconds - within ? event : undefined;
}

/** The bar positions that put the most evidence on downbeats, counting on steadily unless that is plainly wrong. */
function countBars(evidence: number[], beatsPerBar: number): number[] {
  // A phase is the index, within a bar's length, of the beats that are downbeats.
  let totals = new Array<number>(beatsPerBar).fill(0);
  const cameFrom = evidence.map((weight, at) => {
    const best = totals.indexOf(Math.max(...totals));
    const from = totals.map((total, phase) => (total >= totals[best] - ODD_BAR_COST ? phase : best));
    totals = from.map((earlier, phase) => {
      const gain = at % beatsPerBar === phase ? weight : 0;
      return totals[earlier] - (earlier === phase ? 0 : ODD_BAR_COST) + gain;
    });
    return from;
  });
  const positions: number[] = [];
  for (let at = evidence.length - 1, phase = totals.indexOf(Math.max(...totals)); at >= 0; at--) {
    positions.push(wrap(at - phase, beatsPerBar) + 1);
    phase = cameFrom[at][phase];
  }
  return positions.reverse();
}

export function hasBarPositions(given: readonly GivenBeat[]): boolean {
  return given.every(({ barPosition }) => barPosition !== undefined);
}

/** The user's beats, in their own bars or else in bars that agree with what was heard. */
export function placeInBars(given: readonly GivenBeat[], heard: Bars, accents: Accent[]): Bars {
  const beatsPerBar = hasBarPositions(given) ? metreOf(given) : heard.beatsPerBar;
  const downbeats = heard.beats.filter(({ barPosition }) => barPosition === 1);
  const evidence = given.map(({ seconds }, at) => {
    const period = Math.abs((given[at + 1] ?? given[at - 1] ?? given[at]).seconds - seconds);
    const accent = nearest(accents, seconds, 0.05)?.strength ?? 0;
    return (nearest(downbeats, seconds, Math.min(period, 1) / 2) ? 1 : 0) + ACCENT_WEIGHT * accent;
  });
  const positions = countBars(evidence, beatsPerBar);
  const beats = given.map(
    ({ seconds, barPosition, confidence = 1 }, at): Beat => ({
      seconds,
      barPosition: barPosition ?? positions[at],
      confidence,
    }),
  );
  return { beats, beatsPerBar };
}
