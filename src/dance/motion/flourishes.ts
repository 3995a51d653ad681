import { smoothstep } from '../../maths/scalar.js';
import type { BeatClock } from '../../score/beat-clock.js';
import type { Part } from '../choreography/crew.js';
import { beatOfCount, countOfBeat } from '../choreography/slot.js';
import type { Cycle } from './cycle.js';

/** A jump or a spin of the whole figure. Each ends as it began, so none outlasts its own time. */
export interface Flourish {
  start: number;
  end: number;
  height: number;
  turns: number;
}

const GRAVITY = 9.8;
const SHORTEST_SPIN_SECONDS = 0.75;

/** The jumps and spins that fit whole in a part. */
export function flourishesOf(part: Part, cycle: Cycle, clock: BeatClock, size: number): Flourish[] {
  const [first, last] = [countOfBeat(part, part.startBeat), countOfBeat(part, part.endBeat)];
  const secondsAt = (count: number): number => clock.secondsAt(beatOfCount(part, count));
  const flourishes: Flourish[] = [];
  const firstOrigin = Math.floor((first - part.canonCounts) / cycle.counts) * cycle.counts + part.canonCounts;
  for (let origin = firstOrigin; origin < last; origin += cycle.counts) {
    for (const { at, height } of cycle.jumps) {
      if (origin + at - 0.5 < first || origin + at + 0.5 > last) continue;
      const top = secondsAt(origin + at);
      const onTheCount = Number.isInteger(at);
      const room = (secondsAt(origin + at + 0.5) - secondsAt(origin + at - 0.5)) * (onTheCount ? 0.8 : 0.36);
      const rise = Math.min(room, 1.15 * Math.sqrt((2 * height * size) / GRAVITY));
      flourishes.push({ start: top - rise, end: top + rise, height: (GRAVITY / 2) * (rise / 1.15) ** 2, turns: 0 });
    }
    for (const { from, to, direction } of cycle.spins) {
      const [start, end] = [secondsAt(origin + from), secondsAt(origin + to)];
      const fits = origin + from >= first && origin + to <= last && end - start >= SHORTEST_SPIN_SECONDS;
      if (fits) flourishes.push({ start, end, height: 0, turns: direction });
    }
  }
  return flourishes;
}

/** How high the figure is off the floor: a parabola whose corners are rounded. */
export function heightAt(flourishes: readonly Flourish[], seconds: number): number {
  let height = 0;
  for (const { start, end, height: top } of flourishes) {
    const share = (seconds - start) / (end - start);
    if (share > 0 && share < 1) height += top * (4 * share * (1 - share)) ** 1.3;
  }
  return height;
}

/** How far the figure has spun, in radians. */
export function spinAt(flourishes: readonly Flourish[], seconds: number): number {
  let angle = 0;
  for (const { start, end, turns } of flourishes) {
    if (seconds > start && seconds < end) angle += 2 * Math.PI * turns * smoothstep(start, end, seconds);
  }
  return angle;
}
