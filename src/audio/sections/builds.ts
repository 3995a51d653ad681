import type { Bar } from './bars.js';
import { meanOver } from './likeness.js';

export const LONGEST_BUILD_SECONDS = 34;
const SHORTEST_PART_SECONDS = 5;
/** The gain, in decibels from its first half to its second, that makes a passage a build. */
const BUILD_RISE = 2;
/** The gain in weight, in decibels, that a build leads up to. */
const RELEASE = 2.5;

/** Risers and drum rolls show most in the treble. */
function tension({ treble, loudness }: Bar): number {
  return (treble + loudness) / 2;
}

/** Compression evens out loudness but not fullness, so both count. In decibels. */
export function weightOf({ loudness, fullness, bass }: Bar): number {
  return 0.4 * loudness + 0.5 * fullness + 0.1 * bass;
}

function riseOf(bars: readonly Bar[]): number {
  const across = (part: readonly Bar[]): number => {
    const half = Math.max(1, part.length >> 1);
    return meanOver(part.slice(-half), tension) - meanOver(part.slice(0, half), tension);
  };
  // The last bar of a build is often a held breath.
  return Math.max(across(bars), bars.length > 3 ? across(bars.slice(0, -1)) : -Infinity);
}

export function isRising(bars: readonly Bar[]): boolean {
  return riseOf(bars) >= BUILD_RISE;
}

function secondsOf(bars: readonly Bar[]): number {
  return bars.length > 0 ? bars[bars.length - 1].end - bars[0].start : 0;
}

/** A build creeps in, so novelty misses its start. Cuts one off the end of a steady section that leads to a fuller one. */
export function splitOffBuilds(sections: readonly Bar[][]): Bar[][] {
  return sections.flatMap((bars, at) => {
    const next = sections[at + 1];
    if (!next || meanOver(next, weightOf) - meanOver(bars, weightOf) < RELEASE) return [bars];
    for (const barCount of [4, 8, 16]) {
      const [steady, build] = [bars.slice(0, -barCount), bars.slice(-barCount)];
      const fits = Math.min(secondsOf(steady), secondsOf(build)) >= SHORTEST_PART_SECONDS;
      // A fill in the last bar alone is no build.
      const isGradual = fits && riseOf(build.slice(0, -1)) >= BUILD_RISE;
      const isLifted = isGradual && meanOver(build, tension) - meanOver(steady, tension) >= BUILD_RISE;
      if (isLifted && !isRising(steady) && secondsOf(build) <= LONGEST_BUILD_SECONDS) return [steady, build];
    }
    return [bars];
  });
}
