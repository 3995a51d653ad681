import { Redis, type RedisOptions } from 'ioredis';
import { messageOf, SetupError } from '../errors.js';
import type { RedisAddress } from './redis-url.js';
import { anyOf, until } from './waiting.js';

export interface Connection {
  /** It reconnects for ever, and holds commands meanwhile. */
  redis: Redis;
  /** Drops it and every duplicate of it, even while the server is away. */
  disconnect(): void;
}

const CONNECT_MILLISECONDS = 8000;
const RECONNECT_MILLISECONDS = 500;

const ADVICE: readonly [complaint: RegExp, advice: string][] = [
  [/WRONGPASS|NOAUTH|invalid password/i, 'Check the user and password in --redis'],
  [/altnames/i, 'Use the host name that its certificate has'],
  [/certificate/i, "Name its authority's certificate file in NODE_EXTRA_CA_CERTS"],
  [/./, 'Check that it runs there, and whether it needs redis:// or rediss://'],
];

/** Fails at once if the server is not there. No error keeps its cause, which may list the password as an argument. */
export async function connect({ shown, options }: RedisAddress, signal?: AbortSignal): Promise<Connection> {
  const clients: Redis[] = [];
  function open(extra: Partial<RedisOptions> = {}): Redis {
    const client = new Redis({
      ...options,
      maxRetriesPerRequest: null,
      keepAlive: 10_000,
      disconnectTimeout: 100,
      retryStrategy: () => RECONNECT_MILLISECONDS,
      ...(extra as object),
    });
    clients.push(client.on('error', () => {}));
    return Object.assign(client, { duplicate: open });
  }
  const disconnect = (): void => {
    for (const client of clients) client.disconnect();
  };
  const redis = open();
  let timer: NodeJS.Timeout | undefined;
  const ready = new Promise((succeed, fail) => {
    timer = setTimeout(fail, CONNECT_MILLISECONDS, 'it does not answer');
    redis.once('error', fail).once('close', () => fail('it closed the connection'));
    redis.ping().then(succeed, fail);
  });
  try {
    await until(ready, anyOf(signal));
    return { redis, disconnect };
  } catch (error) {
    disconnect();
    signal?.throwIfAborted();
    const said = messageOf(error) || 'no connection could be made';
    const complaint = (options.password ? said.replaceAll(options.password, '***') : said).split('\n')[0];
    const advice = ADVICE.find(([pattern]) => pattern.test(said))?.[1];
    throw new SetupError(`Cannot use Redis at ${shown}: ${complaint.replace(/\.$/, '')}.\n${advice}.`);
  } finally {
    clearTimeout(timer);
  }
}
