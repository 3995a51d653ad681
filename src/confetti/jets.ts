import { clamp, lerp, smoothstep, stretchIndexAt, wrap } from '../maths/scalar.js';
import type { BeatClock } from '../score/beat-clock.js';
import { meanLevel } from '../score/readings.js';
import type { Score } from '../score/score.js';

/** The jets stand in a row, numbered from the middle. */
export const JETS = [-2, -1, 0, 1, 2] as const;

/** The flow in silence, as a share of the fullest. */
export const TRICKLE = 0.04;

/** What the jets follow. */
export interface JetMusic {
  score: Score;
  clock: BeatClock;
  /** How brightly each stretch is lit, from 0 to 1. */
  looks: readonly { start: number; end: number; lightFrom: number; lightTo: number; pattern: number }[];
}

/** How the fountain is playing at one moment. */
export interface Flow {
  beat: number;
  /** From 0 in silence to 1 at the song's fullest. */
  drive: number;
  /** How far the beats can be trusted, from 0 to 1. */
  groove: number;
  light: number;
  pattern: number;
}

/** Past the song's end the fountain plays the song again, and so never stops. */
export function songSeconds({ durationSeconds }: Score, seconds: number): number {
  return seconds > 0 && durationSeconds > 0 ? wrap(seconds, durationSeconds) : seconds;
}

export function flowAt({ score, clock, looks }: JetMusic, seconds: number): Flow {
  const at = songSeconds(score, seconds);
  const look = looks[stretchIndexAt(looks, ({ start }) => start, at)];
  const light = lerp(look.lightFrom, look.lightTo, clamp((at - look.start) / (look.end - look.start || 1)));
  const heard = smoothstep(0.02, 0.6, meanLevel(score.envelopes.loudness, at - 0.25, at + 0.15));
  const groove = smoothstep(0.15, 0.5, clock.confidenceAt(at));
  return { beat: clock.beatAt(at), groove, drive: heard * lerp(0.24, 1, light), light, pattern: look.pattern };
}

/** Where a jet stands, as a share of the way from the middle to the side. */
export function jetPlace(jet: number): number {
  return 0.39 * jet;
}

/** From 0 to 1: the middle jet always runs, and the pairs beside it join as the song fills. */
export function jetPower(jet: number, { light }: Flow): number {
  return jet === 0 ? 1 : smoothstep(0, 0.08, light - (Math.abs(jet) === 1 ? 0.42 : 0.78));
}

/** Which jets fire on the latest beat: 0 the middle one, 1 the inner pair, 2 the outer. Those that are running take turns. */
export function pairOn({ beats }: BeatClock, flow: Flow): number {
  const pairs = [0, 1, 2].filter((pair) => jetPower(pair, flow) > 0.9).length;
  const position = (beats[Math.floor(flow.beat)]?.barPosition ?? 1) - 1;
  return pairs === 3 ? [0, 1, 2, 1][position % 4] : position % pairs;
}

/** How far a jet throws sideways for each metre that it throws up: together, mirrored, in a wave, or crossing. */
export function jetLean(jet: number, beat: number, pattern: number): number {
  const phase = (Math.PI * beat) / 4;
  const figure = pattern % 4;
  if (figure === 0) return 0.3 * Math.sin(phase) - 0.05 * jet;
  if (figure === 2) return 0.3 * Math.sin(phase + 0.9 * jet) - 0.05 * jet;
  if (jet === 0) return 0.14 * Math.sin(2 * phase);
  const outwards = figure === 1 ? 0.3 * Math.sin(phase) : 0.2 * Math.cos(phase + Math.PI * jet);
  return Math.sign(jet) * outwards - (figure === 1 ? 0.06 : 0.16) * jet;
}
