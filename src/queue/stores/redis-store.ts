import type { Redis } from 'ioredis';
import { JobError, messageOf } from '../../errors.js';
import { KEEP_SECONDS, type Store } from './store.js';

const BUDGET_BYTES = 2 * 2 ** 30;

export async function openRedisStore(redis: Redis): Promise<Store> {
  const limitBytes = Number(/^maxmemory:(\d+)/m.exec(await redis.info('memory').catch(() => ''))?.[1]);
  const keyOf = (name: string): string => `swagmusic:part:${name}`;
  const refuse = (error: unknown): never => {
    throw new JobError(`Redis refused a file (${messageOf(error)}). Give it more memory, or use --store.`);
  };
  return {
    description: 'no --store',
    budgetBytes: Math.min(BUDGET_BYTES, limitBytes / 2 || BUDGET_BYTES),
    async put(name, { buffer, byteOffset, byteLength }) {
      await redis.set(keyOf(name), Buffer.from(buffer, byteOffset, byteLength), 'EX', KEEP_SECONDS).catch(refuse);
    },
    get: async (name) => (await redis.getBuffer(keyOf(name))) ?? undefined,
    remove: async (name) => void (await redis.unlink(keyOf(name))),
  };
}
