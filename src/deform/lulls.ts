import { HOPS_PER_SECOND, type Score } from '../score/score.js';

export interface Stretch {
  start: number;
  end: number;
}

/** A guest is seen whole for this long after it arrives, and before it leaves. */
const ARRIVAL_SECONDS = 1.2;
const PARTING_SECONDS = 0.6;
const SHORTEST_BREAK_SECONDS = 3;
/** A stretch of this length without a break lends its quietest part. */
const PATIENCE_SECONDS = 70;
const LULL_SECONDS = 8;
const MARGIN_SECONDS = 5;

export function lullsInVisits(visits: readonly Stretch[]): Stretch[] {
  return visits.map(({ start, end }) => ({ start: start + ARRIVAL_SECONDS, end: end - PARTING_SECONDS }));
}

function quietestPart({ envelopes: { loudness } }: Score, from: number, to: number): Stretch[] {
  let [quietest, least]: [Stretch[], number] = [[], Number.POSITIVE_INFINITY];
  for (let start = from + MARGIN_SECONDS; start + LULL_SECONDS <= to - MARGIN_SECONDS; start++) {
    const first = Math.round(start * HOPS_PER_SECOND);
    let sum = 0;
    for (let hop = first; hop < first + LULL_SECONDS * HOPS_PER_SECOND; hop += 2) sum += loudness[hop];
    if (sum < least) [quietest, least] = [[{ start, end: start + LULL_SECONDS }], sum];
  }
  return quietest;
}

/** The song's breaks and, wherever it goes long without one, its quietest parts. They ascend and never overlap. */
export function lullsInSong(score: Score): Stretch[] {
  const breaks = score.sections
    .filter(({ kind, start, end }) => kind === 'break' && end - start >= SHORTEST_BREAK_SECONDS)
    .map(({ start, end }) => ({ start, end }));
  return [...breaks, undefined].flatMap((next, index) => {
    const from = breaks[index - 1]?.end ?? 0;
    const gap = (next?.start ?? score.durationSeconds) - from;
    const count = Math.max(breaks.length === 0 ? 1 : 0, Math.floor(gap / PATIENCE_SECONDS));
    const lent = Array.from({ length: count }, (_, part) =>
      quietestPart(score, from + (gap * part) / count, from + (gap * (part + 1)) / count),
    );
    return [...lent.flat(), ...(next ? [next] : [])];
  });
}
