import { wrap } from '../../maths/scalar.js';
import type { BeatClock } from '../../score/beat-clock.js';
import type { Part } from '../choreography/crew.js';
import { beatOfCount, countOfBeat } from '../choreography/slot.js';
import type { CycleKey, CycleTrack } from './cycle.js';

/** One key of a cycle, at one of the times that it is danced. */
export interface Moment {
  key: CycleKey;
  count: number;
  seconds: number;
  /** Since the track's key before. */
  gapSeconds: number;
  /** It is the part's first. */
  opens: boolean;
}

/** The last part of a move's last count is left for the way into the next move. */
const CHANGE_COUNTS = 0.7;
/** The way in may start in music that is far faster than the move's own. */
const SHORTEST_CHANGE_SECONDS = 0.38;

/** Repeats a track of `counts` counts through a part. */
export function momentsOf(
  part: Part,
  { keys }: CycleTrack,
  counts: number,
  clock: BeatClock,
  changeCounts = CHANGE_COUNTS,
): Moment[] {
  const step = counts / keys.length;
  const first = countOfBeat(part, part.startBeat);
  const last = countOfBeat(part, part.endBeat) - changeCounts;
  const secondsAt = (count: number): number => clock.secondsAt(beatOfCount(part, count));
  const moments: Moment[] = [];
  for (let index = Math.floor((first - part.canonCounts) / step + 1e-6); ; index++) {
    const opens = moments.length === 0;
    const count = opens ? first : index * step + part.canonCounts;
    if (!opens && count > last) return moments;
    const seconds = opens ? clock.secondsAt(part.startBeat) : secondsAt(count);
    const sinceSeconds = seconds - secondsAt(count - (opens ? 1 : step));
    const gapSeconds = opens ? Math.max(sinceSeconds, SHORTEST_CHANGE_SECONDS) : sinceSeconds;
    moments.push({ key: keys[wrap(index, keys.length)], count, seconds, gapSeconds, opens });
  }
}
