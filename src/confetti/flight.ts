/**
 * A body under gravity and linear drag, in closed form. `drag` is per second, and the terminal velocity is
 * GRAVITY / drag:
 *
 *   position = start + velocity * coasted + GRAVITY * fallen
 */
export const GRAVITY = -9.81;

const STEPS_PER_UNIT = 256;
/** From here on e^-x is lost in rounding. */
const TABLE_END = 16;
/** (x - 1 + e^-x) / x^2, which is smooth down to its limit of a half. A table is several times quicker than exp. */
const FALL_SHARES = Float64Array.from({ length: TABLE_END * STEPS_PER_UNIT + 1 }, (_, step) => {
  const x = step / STEPS_PER_UNIT;
  return step === 0 ? 0.5 : (x + Math.expm1(-x)) / (x * x);
});

/** How far a unit acceleration has moved a body from rest: exactly seconds^2 / 2 without drag. */
export function fallen(seconds: number, drag: number): number {
  const x = seconds * drag;
  if (x >= TABLE_END) return (x - 1) / (drag * drag);
  const position = x * STEPS_PER_UNIT;
  const step = position | 0;
  const before = FALL_SHARES[step];
  return seconds * seconds * (before + (FALL_SHARES[step + 1] - before) * (position - step));
}

/** How far a unit velocity has carried a body, given what `fallen` says of the same time. */
export function coasted(seconds: number, drag: number, fall: number): number {
  return seconds - drag * fall;
}

/** When a body thrown upwards at `climb` comes down `depth` below its start; or tops out, if it never rises so high. */
export function secondsToSink(depth: number, climb: number, drag: number): number {
  const rising = Math.max(0, climb) / -GRAVITY;
  const sinking = (drag * Math.abs(depth)) / -GRAVITY;
  // Both are late, and from the late side Newton's method cannot overshoot. The second is all but exact in thick air.
  let seconds = Math.min(2 * rising + Math.sqrt((2 * Math.abs(depth)) / -GRAVITY), rising + 1 / drag) + sinking;
  for (let round = 0; round < 24; round++) {
    const fall = fallen(seconds, drag);
    const coast = coasted(seconds, drag, fall);
    const velocity = climb * (1 - drag * coast) + GRAVITY * coast;
    const step = (depth + climb * coast + GRAVITY * fall) / velocity;
    if (!(velocity < 0 && step < seconds)) break;
    seconds -= step;
    if (Math.abs(step) < 1e-3) break;
  }
  return seconds;
}

/** Roughly how long a throw takes to top out `height` above its start. */
export function secondsToTop(height: number, drag: number): number {
  const airless = Math.sqrt((2 * Math.max(height, 0.05)) / -GRAVITY);
  return airless / (1 + 0.13 * drag * airless);
}
