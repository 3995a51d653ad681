import { z } from 'zod';
import type { VideoSettings } from '../jobs/options.js';
import { TARGETS, type Target } from '../video/targets.js';

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

const MAX_SHARDS = 1000;
/** A link's length is not known until it is downloaded, which only its own shard should do. */
const TYPICAL_SONG_SECONDS = 210;
/** What a track costs however short it is. */
const OVERHEAD_SECONDS = 1;

export const shardOption = z.string().transform((input, context): Shard => {
  const [index, count] = (/^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(input) ?? []).slice(1).map(Number);
  if (!(index >= 1 && index <= count && count <= MAX_SHARDS)) {
    context.issues.push({
      code: 'custom',
      input,
      message: `expected I/N, from 1/N to N/N, with N up to ${MAX_SHARDS}`,
    });
  }
  return { index, count };
});

/** How much work a track is, as about the length of all its videos together. */
export function workSeconds({ from, to, target }: VideoSettings, songSeconds = TYPICAL_SONG_SECONDS): number {
  const seconds = Math.max(0, Math.min(to ?? songSeconds, songSeconds) - (from ?? 0));
  const targets: Partial<Target>[] = target?.length ? [...new Set(target)].map((name) => TARGETS[name]) : [{}];
  const lengths = targets.map(({ defaultSeconds, secondsRange }) =>
    Math.min(seconds, (from === undefined && to === undefined ? defaultSeconds : secondsRange?.[1]) ?? seconds),
  );
  return lengths.reduce((sum, length) => sum + length, OVERHEAD_SECONDS);
}

/** Deals the items out, the heaviest first and each to the shard that has least, and gives one shard's, in order. */
export function shareOf<T>(items: readonly T[], weights: readonly number[], { index, count }: Shard): T[] {
  const loads = new Float64Array(count);
  const isOurs = new Uint8Array(items.length);
  for (const item of [...items.keys()].sort((a, b) => weights[b] - weights[a] || a - b)) {
    let lightest = 0;
    for (let shard = 1; shard < count; shard++) if (loads[shard] < loads[lightest]) lightest = shard;
    loads[lightest] += weights[item];
    isOurs[item] = Number(lightest === index - 1);
  }
  return items.filter((_, item) => isOurs[item]);
}
