import { clamp } from '../../maths/scalar.js';
import type { Bar } from './bars.js';
import { noveltyOf } from './novelty.js';

/** The novelty that a boundary must have to pay for itself. */
const BOUNDARY_COST = 1.1;
const USUAL_SECONDS = { from: 11, to: 24 };
const SHORTEST_SECONDS = 3;
const LONGEST_SECONDS = 64;

function lengthCost(seconds: number, isAtAnEnd: boolean, songSeconds: number): number {
  // A jingle has shorter parts than a song.
  const short = Math.max(0, Math.log2(clamp(songSeconds / 5, 7, USUAL_SECONDS.from) / seconds));
  const long = Math.max(0, Math.log2(seconds / USUAL_SECONDS.to));
  return (isAtAnEnd ? 0.1 : 0.3) * short ** 2 + 0.8 * long ** 2;
}

function phraseCost(barCount: number): number {
  return barCount % 8 === 0 ? 0 : barCount % 4 === 0 ? 0.06 : barCount % 2 === 0 ? 0.25 : 0.4;
}

/** Groups the bars into sections: the cuts with the most novelty, at lengths that music usually has. */
export function groupBars(bars: readonly Bar[]): Bar[][] {
  const novelty = noveltyOf(bars);
  const songSeconds = bars[bars.length - 1].end;
  const best = [{ score: 0, from: 0 }];
  for (let to = 1; to <= bars.length; to++) {
    best[to] = { score: -Infinity, from: 0 };
    for (let from = to - 1; from >= 0 && bars[to - 1].end - bars[from].start <= LONGEST_SECONDS; from--) {
      const seconds = bars[to - 1].end - bars[from].start;
      if (seconds < SHORTEST_SECONDS) continue;
      // A song may start and end anywhere in a phrase.
      const isAtAnEnd = from === 0 || to === bars.length;
      const isCounted = bars[from].isCounted && bars[to - 1].isCounted;
      const phrase = Math.min(phraseCost(to - from), isAtAnEnd ? 0.1 : 1);
      const cut = from === 0 ? 0 : novelty[from] - BOUNDARY_COST;
      const score = best[from].score + cut - lengthCost(seconds, isAtAnEnd, songSeconds) - (isCounted ? phrase : 0.15);
      if (score > best[to].score) best[to] = { score, from };
    }
  }
  const groups: Bar[][] = [];
  for (let to = bars.length; to > 0; to = best[to].from) groups.push(bars.slice(best[to].from, to));
  return groups.reverse();
}
