// Workers of every kind sign one list, so that a submitter can say why none takes its jobs.
import type { Redis } from 'ioredis';
import { z } from 'zod';

const ROSTER_KEY = 'swagmusic:workers';
export const SIGN_EVERY_MILLISECONDS = 2000;
/** A worker that has been silent for this long is taken for dead. */
export const SILENCE_SECONDS = 15;

const words = z.string().regex(/^[ -~]{0,1200}$/);
const entrySchema = z.object({
  kind: z.object({ build: words, ffmpeg: words, store: words }),
  slots: z.int().min(1).max(256),
  backend: words,
  /** Fingerprints of encoders that it was asked for and does not have. */
  declined: z.array(z.string()),
  signedAt: z.number(),
});

export type Member = Omit<z.output<typeof entrySchema>, 'signedAt'>;

/** By Redis's clock, since the machines' own may disagree. */
const secondsNow = async (redis: Redis): Promise<number> => Number((await redis.time())[0]);

export async function signRoster(redis: Redis, id: string, member: Member): Promise<void> {
  const entry = JSON.stringify({ ...member, signedAt: await secondsNow(redis) });
  await redis.multi().hset(ROSTER_KEY, id, entry).expire(ROSTER_KEY, SILENCE_SECONDS).exec();
}

export async function leaveRoster(redis: Redis, id: string): Promise<void> {
  await redis.hdel(ROSTER_KEY, id);
}

function parseEntry(text: string): z.output<typeof entrySchema> | undefined {
  try {
    return entrySchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** The living workers. The dead are struck off. */
export async function readRoster(redis: Redis): Promise<Member[]> {
  const [now, entries] = await Promise.all([secondsNow(redis), redis.hgetall(ROSTER_KEY)]);
  const members: Member[] = [];
  for (const [id, text] of Object.entries(entries)) {
    const entry = parseEntry(text);
    if (entry && now - entry.signedAt <= SILENCE_SECONDS) members.push(entry);
    else await leaveRoster(redis, id);
  }
  return members;
}
