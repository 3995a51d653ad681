import { lastAtOrBefore, lerp, smoothstep } from '../../maths/scalar.js';

/** A damped spring, solved in closed form: it swings at `frequency` (radians) and its swing shrinks by `decay`. */
export interface Spring {
  frequency: number;
  decay: number;
}

/** A response over time. It is constant before `start` and after `end`, so only recent causes need adding up. */
export interface Curve {
  start: number;
  end: number;
  at(time: number): number;
}

/** A push on some channels, given as the height of each one's first swing. */
export interface Impulse {
  seconds: number;
  peaks: readonly number[];
}

const TABLE_STEPS = 512;

function tabulate(start: number, end: number, valueAt: (time: number) => number): Curve {
  const table = Float64Array.from({ length: TABLE_STEPS + 1 }, (_, step) =>
    valueAt(lerp(start, end, step / TABLE_STEPS)),
  );
  const at = (time: number): number => {
    const position = ((time - start) / (end - start)) * TABLE_STEPS;
    if (position <= 0) return table[0];
    if (position >= TABLE_STEPS) return table[TABLE_STEPS];
    const step = Math.floor(position);
    return lerp(table[step], table[step + 1], position - step);
  };
  return { start, end, at };
}

/** How long after an impulse the spring is furthest from rest. */
export function timeToPeak({ frequency, decay }: Spring): number {
  return Math.atan2(frequency, decay) / frequency;
}

/** The spring's motion after an impulse at time 0 whose first swing reaches 1. */
export function impulseResponse(spring: Spring): Curve {
  const swing = (time: number): number => Math.exp(-spring.decay * time) * Math.sin(spring.frequency * time);
  const end = 7 / spring.decay;
  return tabulate(0, end, (time) => (swing(time) / swing(timeToPeak(spring))) * smoothstep(end, 0.7 * end, time));
}

/** Writes into `sum` what the impulses, in order of time, have done to each channel by `seconds`. */
export function sumImpulses(impulses: readonly Impulse[], response: Curve, seconds: number, sum: Float64Array): void {
  sum.fill(0);
  const latest = lastAtOrBefore(impulses.length, (index) => impulses[index].seconds, seconds);
  for (let index = latest; index >= 0; index--) {
    const impulse = impulses[index];
    const age = seconds - impulse.seconds;
    if (age >= response.end) break;
    const swing = response.at(age);
    for (let channel = 0; channel < sum.length; channel++) sum[channel] += swing * impulse.peaks[channel];
  }
}

/**
 * A spring whose rest point goes from 0 to 1: first `windUp` the wrong way, then across in a short push.
 * The push begins at time -1, early enough for the overshoot to peak at exactly 0.
 */
export function springArrival(decay: number, windUp: number): Curve {
  const [windUpTime, pushTime, pushSteps, end] = [0.5, 0.7, 8, 1.6];
  const step = (time: number): number =>
    time <= 0
      ? 0
      : 1 - Math.exp(-decay * time) * (Math.cos(Math.PI * time) + (decay / Math.PI) * Math.sin(Math.PI * time));
  const position = (time: number): number => {
    let pushed = 0;
    for (let part = 0; part < pushSteps; part++) pushed += step(time - (pushTime * part) / pushSteps) / pushSteps;
    return (1 + windUp) * pushed - windUp * step(time + windUpTime);
  };
  let peakTime = 1;
  while (position(peakTime + 0.005) > position(peakTime)) peakTime += 0.005;
  return tabulate(-1 - windUpTime / peakTime, end, (time) =>
    lerp(position((time + 1) * peakTime), 1, smoothstep(end / 2, end, time)),
  );
}

/**
 * Goes from 0 at time -1 to 1 at time 0. Summed over evenly spaced keys, it is a cardinal spline through them:
 * a `slope` of 0.5 passes each key at an even speed, and less lingers there.
 */
export function splineArrival(slope: number): Curve {
  return tabulate(-2, 1, (time) => {
    if (time < -1) return slope * (time + 2) ** 2 * (time + 1);
    if (time > 0) return 1 + slope * time * (1 - time) ** 2;
    return smoothstep(-1, 0, time) + slope * time * (time + 1) * (2 * time + 1);
  });
}
