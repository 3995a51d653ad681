import { lastAtOrBefore, wrap } from '../maths/scalar.js';
import type { Accent } from '../score/score.js';
import type { BeatGrid } from './beat-grid.js';
import { type GivenBeat, MOST_BEATS_PER_BAR } from './beats-file.js';

type Bars = Pick<BeatGrid, 'beats' | 'beatsPerBar'>;

/** How much evidence, in bars' worth, it takes to believe that a bar was cut short. */
const ODD_BAR_COST = 3;
/** What a strong accent on a beat says for a downbeat, against the tracker's having heard one there. */
const ACCENT_WEIGHT = 0.2;

/** The commonest number of beats from one downbeat to the next. */
function metreOf(beats: readonly GivenBeat[]): number {
  const downbeats = beats.flatMap(({ barPosition }, at) => (barPosition === 1 ? [at] : []));
  const bars = new Map<number, number>();
  for (const length of downbeats.slice(1).map((at, bar) => at - downbeats[bar])) {
    if (length > 1 && length <= MOST_BEATS_PER_BAR) bars.set(length, (bars.get(length) ?? 0) + 1);
  }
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
  return given.some(({ barPosition }) => barPosition !== undefined);
}

/** Counts on from each known position, and back from the first, through the beats that have none. */
function fillPositions(given: readonly GivenBeat[], beatsPerBar: number): number[] {
  let known = given.findIndex(({ barPosition }) => barPosition !== undefined);
  return given.map(({ barPosition }, at) => {
    if (barPosition !== undefined) known = at;
    return barPosition ?? wrap((given[known].barPosition ?? 1) - 1 + at - known, beatsPerBar) + 1;
  });
}

function inferPositions(given: readonly GivenBeat[], heard: Bars, accents: Accent[]): number[] {
  const downbeats = heard.beats.filter(({ barPosition }) => barPosition === 1);
  const evidence = given.map(({ seconds }, at) => {
    const period = Math.abs((given[at + 1] ?? given[at - 1] ?? given[at]).seconds - seconds);
    const accent = nearest(accents, seconds, 0.05)?.strength ?? 0;
    return (nearest(downbeats, seconds, Math.min(period, 1) / 2) ? 1 : 0) + ACCENT_WEIGHT * accent;
  });
  return countBars(evidence, heard.beatsPerBar);
}

/** The user's beats, fully trusted, in their own bars or else in bars that agree with what was heard. */
export function placeInBars(given: readonly GivenBeat[], heard: Bars, accents: Accent[]): Bars {
  const isCounted = hasBarPositions(given);
  const beatsPerBar = isCounted ? metreOf(given) : heard.beatsPerBar;
  const positions = isCounted ? fillPositions(given, beatsPerBar) : inferPositions(given, heard, accents);
  return {
    beats: given.map(({ seconds }, at) => ({ seconds, barPosition: positions[at], confidence: 1 })),
    beatsPerBar,
  };
}
