import type { Random } from '../../src/maths/random.js';

/** `start` and `length` are in beats in an Arrangement, and in seconds once it is performed. */
export interface Note {
  start: number;
  length: number;
  /** A MIDI key; for drums, a General MIDI percussion key. */
  pitch: number;
  velocity: number;
}

export type Role = 'drums' | 'bass' | 'chords' | 'lead';

export interface Part {
  role: Role;
  /** A General MIDI program, or a sound that is made here. */
  sound: number | 'synth' | 'singer' | 'rapper' | 'click';
  notes: Note[];
}

export type Feel = 'machine' | 'band' | 'rubato';

export interface Arrangement {
  bpm: number;
  beatsPerBar: number;
  /** False where the source's bar lines cannot be trusted. */
  hasBars: boolean;
  beatCount: number;
  feel: Feel;
  /** The length in beats of the pairs that swing (1 or 0.5), or 0. */
  swingBeats: number;
  parts: Part[];
}

export function whole(random: Random, low: number, high: number): number {
  return Math.floor(random.between(low, high + 1));
}

export function logBetween(random: Random, low: number, high: number): number {
  return low * (high / low) ** random.next();
}

/** Roughly normal, with a standard deviation of 1. */
export function bell(random: Random): number {
  return (random.next() + random.next() + random.next() - 1.5) * 2;
}

export function decibels(level: number): number {
  return 10 ** (level / 20);
}
