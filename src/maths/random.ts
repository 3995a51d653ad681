import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export interface Random {
  /** From 0 up to, but not including, 1. */
  next(): number;
  between(low: number, high: number): number;
  chance(probability: number): boolean;
  pick<T>(items: readonly T[]): T;
  shuffle<T>(items: readonly T[]): T[];
}

/** Mixes two integers into 32 well-spread bits, so that the nth of anything is found without the ones before it. */
export function hash(a: number, b: number): number {
  let bits = Math.imul(a, 0x9e3779b1) ^ Math.imul(b ^ (b >>> 15), 0x85ebca6b) ^ 0x27d4eb2f;
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** `hash` as a number from 0 up to 1. */
export function hashUnit(a: number, b: number): number {
  return hash(a, b) / 2 ** 32;
}

/** A seed of its own for each named subsystem: a change in one never moves another. */
export function streamSeed(seed: number, stream: string): number {
  return [...stream].reduce((mixed, letter) => hash(mixed, letter.codePointAt(0) ?? 0), hash(seed, 0));
}

export function createRandom(seed: number, stream: string): Random {
  const generator = xoroshiro128plus(streamSeed(seed, stream));
  // The generator's first outputs still resemble its seed.
  for (let skipped = 0; skipped < 8; skipped++) generator.next();
  const next = (): number => uniformFloat64(generator);
  return {
    next,
    between: (low, high) => low + (high - low) * next(),
    chance: (probability) => next() < probability,
    pick: (items) => items[Math.floor(next() * items.length)],
    shuffle: (items) =>
      items
        .map((item) => ({ item, order: next() }))
        .sort((a, b) => a.order - b.order)
        .map(({ item }) => item),
  };
}

/** Smooth seeded noise from -1 to 1 that takes a new value at each whole `x`. */
export function smoothNoise(seed: number, x: number): number {
  const cell = Math.floor(x);
  const within = x - cell;
  const from = hashUnit(seed, cell);
  return 2 * (from + (hashUnit(seed, cell + 1) - from) * within * within * (3 - 2 * within)) - 1;
}
