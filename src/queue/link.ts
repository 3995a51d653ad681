import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { ffmpegPath, missingFfmpeg } from '../ffmpeg/run.js';
import { hashOf } from '../system/cache.js';
import { buildId, packageVersion } from '../system/package-files.js';
import { connect } from './redis.js';
import { parseRedisUrl } from './redis-url.js';
import { openBucketStore } from './stores/bucket-store.js';
import { openFolderStore } from './stores/folder-store.js';
import { openRedisStore } from './stores/redis-store.js';
import { KEEP_SECONDS, type Store } from './stores/store.js';
import { anyOf, atMost, repeat, until } from './waiting.js';

export interface LinkOptions {
  redis: string;
  store?: string;
  signal?: AbortSignal;
}

/** What machines must have in common to work on one video, in words for a message. Each kind has a queue of its own. */
export type Kind = Record<'build' | 'ffmpeg' | 'store', string>;

/** One machine's way to the queue of its kind, and to the store. */
export interface Link {
  /** Redis's URL, without a password. */
  shown: string;
  redis: Redis;
  queue: Queue;
  /** For BullMQ's other classes. */
  queueOptions: { connection: Redis; prefix: string; skipVersionCheck: boolean };
  store: Store;
  kind: Kind;
  /** BullMQ's own keys would stay for ever. This gives an expiry to those of the queue, and to that of a job. */
  setExpiry(jobId?: string): Promise<unknown>;
  /** Waits a little for some tidying up, unless Redis is away. Whatever it misses expires. */
  tidy(work: Promise<unknown>): Promise<void>;
  close(): Promise<void>;
}

const JOB_LISTS = ['wait', 'active', 'delayed', 'completed', 'failed'];
const QUEUE_KEYS = [...JOB_LISTS, 'id', 'meta', 'events', 'marker', 'stalled'];
/** In one step, so that no job that is being added loses anything. BullMQ makes these keys again as it needs them. */
const REMOVE_IF_EMPTY = `if redis.call('EXISTS', unpack(KEYS, 1, ${JOB_LISTS.length})) == 0 then redis.call('DEL', unpack(KEYS)) end`;
const EXPIRY_EVERY_MILLISECONDS = 2000;
const TIDY_MILLISECONDS = 10_000;

/** Goes by the libraries' versions, which a release of fixes keeps. */
async function describeFfmpeg(): Promise<string> {
  const { stdout } = await promisify(execFile)(ffmpegPath(), ['-version']).catch((cause) => {
    throw missingFfmpeg(cause);
  });
  const libraries = [...stdout.matchAll(/^(libavcodec|libavformat) .*\/(.*)$/gm)];
  return `an ffmpeg with ${libraries.map(([, name, version]) => `${name} ${version.replace(/\s/g, '')}`).join(' and ')}`;
}

async function openStore(name: string | undefined, redis: Redis, closing: AbortSignal): Promise<Store> {
  if (name === undefined) return openRedisStore(redis);
  const store = name.includes('://') ? openBucketStore(name, closing) : await openFolderStore(name);
  await store.sweep?.();
  return store;
}

export async function openLink({ redis: url, store: storeName, signal }: LinkOptions): Promise<Link> {
  const address = parseRedisUrl(url);
  const { redis, disconnect } = await connect(address, signal);
  const closing = new AbortController();
  const drop = (): void => {
    closing.abort();
    disconnect();
  };
  const opening = Promise.all([openStore(storeName, redis, closing.signal), describeFfmpeg()]);
  const [store, ffmpeg] = await until(opening, anyOf(signal)).catch((error) => {
    drop();
    throw error;
  });
  const kind = { build: `swagmusic ${packageVersion()} (build ${buildId()})`, ffmpeg, store: store.description };
  // BullMQ's check of the version prints warnings.
  const queueOptions = { connection: redis, prefix: 'swagmusic', skipVersionCheck: true };
  const queue = new Queue(hashOf(kind), { ...queueOptions, skipMetasUpdate: true }).on('error', () => {});

  function setExpiry(jobId?: string): Promise<unknown> {
    const names = jobId ? [jobId, ...QUEUE_KEYS] : QUEUE_KEYS;
    return redis.pipeline(names.map((name) => ['expire', queue.toKey(name), KEEP_SECONDS])).exec();
  }
  const stopSettingExpiry = repeat(EXPIRY_EVERY_MILLISECONDS, setExpiry);
  const tidy: Link['tidy'] = (work) => atMost(redis.status === 'ready' ? TIDY_MILLISECONDS : 0, work);
  return {
    ...{ shown: address.shown, redis, queue, queueOptions, store, kind, setExpiry, tidy },
    async close() {
      stopSettingExpiry();
      const keys = [...QUEUE_KEYS, 'stalled-check'].map((name) => queue.toKey(name));
      await tidy(Promise.all([setExpiry(), redis.eval(REMOVE_IF_EMPTY, keys.length, ...keys), queue.close()]));
      drop();
    },
  };
}
