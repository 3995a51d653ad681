import { GRAVITY, secondsToSink, secondsToTop } from './flight.js';
import type { ConfettiSettings } from './settings.js';

/** Time is cut into batches. Each is launched from its own number alone, so any time is reached without a replay. */
export const BATCH_SECONDS = 0.125;

/** Pieces fall up to this much faster or slower than the average. */
export const FALL_SPREAD = 0.25;

/** Where pieces end. */
export interface Ground {
  heightAt(z: number): number;
  /** Pieces lie on a solid ground, and fall through any other. */
  solid: boolean;
  /** Over their last `fadeSeconds` they shrink to this share of their size. */
  lastSize: number;
  fadeSeconds: number;
}

/** One piece to launch. An emitter fills in and hands over the same object again and again. */
export interface Shot {
  seconds: number;
  from: [number, number, number];
  /** A velocity, or the point near which the piece tops out, whatever the air. */
  aim: [number, number, number];
  aimIs: 'velocity' | 'top';
  /** Pieces with the same whole number share a colour. */
  color: number;
}

export interface Launcher {
  /** From 0 up to 1. */
  random(): number;
  shot: Shot;
  launch(): void;
}

/** A source of confetti. */
export interface Emitter {
  /** Half the length of an average piece, in metres. */
  pieceRadius: number;
  ground: Ground;
  /** No piece takes longer from its batch's start to the ground. */
  longestFlightSeconds: number;
  /** Launches the pieces that belong to the BATCH_SECONDS from `start`, and depends on nothing else. */
  emit(start: number, launcher: Launcher): void;
}

export function dragOf({ air, terminalVelocity }: ConfettiSettings, fallShare = 1): number {
  return air ? -GRAVITY / (terminalVelocity * fallShare) : 0;
}

/** How long a piece stays once it has reached the ground. `luck` runs from 0 to 1. */
export function staySeconds({ restSeconds }: ConfettiSettings, { solid }: Ground, luck: number): number {
  return solid ? restSeconds * (0.5 + luck) : 0;
}

/** How long the slowest piece takes to rise by `height` and to come down `depth` below where it began. */
export function slowestFlightSeconds(settings: ConfettiSettings, height: number, depth: number): number {
  const drag = dragOf(settings, 1 - FALL_SPREAD);
  // An aimed piece may top out a little above its mark.
  return secondsToTop(height, 0) + secondsToSink(1.15 * height + Math.max(0, depth), 0, drag);
}

/** A whole number of pieces that is right on average. */
export function wholeCount(count: number, { random }: Launcher): number {
  return Math.floor(count + random());
}
