import type { HeardBeat } from './heard-beats.js';

/** Weaker beats say nothing about the grid. */
export const PLAIN_STRENGTH = 0.25;
const SHORTEST_RUN = 12;
/** A sure beat may miss the grid by the first; a faint one by the second as well. */
const TOLERANCE_SECONDS = 0.014;
const FAINT_TOLERANCE_SECONDS = 0.03;
/** A grid survives a break this long, if this many beats in a row are back on it afterwards. */
const LONGEST_BREAK_SECONDS = 48;
const RETURNING_BEATS = 8;
const MOST_RETURNING_BEATS = 24;
const BREAK_OVER_RUN = 2;
/** So few stray beats need only one beat after them. */
const STRAY_BEATS = 2;

/** A weighted least-squares line of time against beat number. */
class Grid {
  private weight = 0;
  private meanNumber = 0;
  private meanSeconds = 0;
  private variance = 0;
  private covariance = 0;
  count = 0;

  add(number: number, { seconds, strength }: HeardBeat): void {
    const weight = strength * strength;
    const offset = number - this.meanNumber;
    this.count++;
    this.weight += weight;
    this.meanNumber += (offset * weight) / this.weight;
    this.meanSeconds += ((seconds - this.meanSeconds) * weight) / this.weight;
    this.variance += weight * offset * (number - this.meanNumber);
    this.covariance += weight * offset * (seconds - this.meanSeconds);
  }

  secondsAt(number: number): number {
    return this.meanSeconds + ((number - this.meanNumber) * this.covariance) / this.variance;
  }

  numberOf({ seconds }: HeardBeat): number {
    return Math.round(this.meanNumber + ((seconds - this.meanSeconds) * this.variance) / this.covariance);
  }

  holds(beat: HeardBeat): boolean {
    const tolerance = TOLERANCE_SECONDS + FAINT_TOLERANCE_SECONDS * (1 - beat.strength);
    return Math.abs(beat.seconds - this.secondsAt(this.numberOf(beat))) < tolerance;
  }
}

/** Puts every run of evenly spaced beats on an exact grid, through any break in it. Other beats stay as they were played. */
export function straighten(beats: HeardBeat[]): HeardBeat[] {
  const plain = beats.flatMap((beat, index) => (beat.strength >= PLAIN_STRENGTH ? [{ ...beat, index }] : []));
  const result: HeardBeat[] = [];
  let copied = 0;
  for (let first = 0; first + SHORTEST_RUN <= plain.length; first++) {
    const { grid, last } = followGrid(plain, first);
    if (grid.count < SHORTEST_RUN) continue;
    let start = plain[first].index;
    while (
      start > copied &&
      grid.holds(beats[start - 1]) &&
      grid.numberOf(beats[start - 1]) === grid.numberOf(beats[start]) - 1
    )
      start--;
    while (copied < start) result.push(beats[copied++]);
    const onGrid = beats.slice(start, plain[last].index + 1).filter((beat) => grid.holds(beat));
    const strengths = new Map(onGrid.map((beat) => [grid.numberOf(beat), beat.strength]));
    for (let number = grid.numberOf(beats[start]); number <= grid.numberOf(plain[last]); number++) {
      result.push({ seconds: grid.secondsAt(number), strength: strengths.get(number) ?? 0, isSteady: number >= 0 });
    }
    copied = plain[last].index + 1;
    first = last;
  }
  return result.concat(beats.slice(copied));
}

/** Numbers count from the beat at `first`. */
function followGrid(plain: (HeardBeat & { index: number })[], first: number): { grid: Grid; last: number } {
  const grid = new Grid();
  let last = first + 2;
  for (let at = first; at <= last; at++) grid.add(plain[at].index - plain[first].index, plain[at]);
  if (!plain.slice(first, last + 1).every((beat) => grid.holds(beat))) return { grid, last };
  const isInStep = (at: number, before: number): boolean =>
    at < plain.length &&
    grid.holds(plain[at]) &&
    grid.numberOf(plain[at]) - grid.numberOf(plain[before]) === plain[at].index - plain[before].index;
  // Another tempo crosses the grid for a few beats, so the more beats were heard off it, the more must be back on it.
  const returnsAt = (at: number): boolean => {
    const length = Math.max(RETURNING_BEATS, Math.min(at - last, plain.length - at, MOST_RETURNING_BEATS)) - 1;
    return grid.holds(plain[at]) && Array.from({ length }).every((_, step) => isInStep(at + step + 1, at + step));
  };
  for (let at = last + 1; at < plain.length && plain[at].seconds - plain[last].seconds < LONGEST_BREAK_SECONDS; at++) {
    const isNext = at - last <= STRAY_BEATS + 1 && plain[at].index - plain[last].index <= RETURNING_BEATS;
    // A short run gives the tempo too roughly to count a long break by: it could come back a whole beat out.
    const isTooFar =
      plain[at].seconds - plain[last].seconds > BREAK_OVER_RUN * (plain[last].seconds - plain[first].seconds);
    if (!isNext && (grid.count < SHORTEST_RUN || isTooFar)) break;
    if (isNext ? !isInStep(at, last) : !returnsAt(at)) continue;
    grid.add(grid.numberOf(plain[at]), plain[at]);
    last = at;
    // A drifting tempo can drag the line along with its newest beats, and away from its oldest.
    if (Math.abs(grid.secondsAt(0) - plain[first].seconds) > 2 * TOLERANCE_SECONDS) break;
  }
  return { grid, last };
}
