import { lastAtOrBefore } from '../maths/scalar.js';
import { createBeatClock } from './beat-clock.js';
import { meanLevel, sectionIndexAt } from './readings.js';
import type { Score } from './score.js';

/** Starting where a section does is worth this much strength: a clip should not open mid-phrase. */
const SECTION_START_BONUS = 0.06;

/** The strongest run of whole bars that lasts from `shortestSeconds` to `longestSeconds`, if the song has one. */
export function strongestStretch(
  score: Score,
  shortestSeconds: number,
  longestSeconds: number,
): { start: number; end: number } | undefined {
  const clock = createBeatClock(score);
  const lines = clock.barStarts
    .map((beat) => clock.secondsAt(beat))
    .filter((at) => at >= 0 && at <= score.durationSeconds);
  const strengthUpTo = [0];
  for (let bar = 1; bar < lines.length; bar++) {
    const [from, to] = [lines[bar - 1], lines[bar]];
    const { energy } = score.sections[sectionIndexAt(score.sections, (from + to) / 2)];
    strengthUpTo.push(
      strengthUpTo[bar - 1] + ((energy + meanLevel(score.envelopes.loudness, from, to)) / 2) * (to - from),
    );
  }
  let best: { start: number; end: number; strength: number } | undefined;
  lines.forEach((start, first) => {
    const last = lastAtOrBefore(lines.length, (index) => lines[index], start + longestSeconds);
    if (last === first || lines[last] - start < shortestSeconds) return;
    const opensSection = Math.abs(score.sections[sectionIndexAt(score.sections, start + 0.1)].start - start) < 0.1;
    const strength =
      (strengthUpTo[last] - strengthUpTo[first]) / longestSeconds + (opensSection ? SECTION_START_BONUS : 0);
    if (!best || strength > best.strength) best = { start, end: lines[last], strength };
  });
  return best && { start: best.start, end: best.end };
}
