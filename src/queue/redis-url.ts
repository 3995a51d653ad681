import { isIP } from 'node:net';
import type { RedisOptions } from 'ioredis';
import { InputError } from '../errors.js';

export interface RedisAddress {
  /** The URL without its user and password: the only form that is ever shown. */
  shown: string;
  options: Pick<RedisOptions, 'host' | 'port' | 'db' | 'username' | 'password' | 'tls'>;
}

/** A URL that is refused is not quoted, because there is no telling which part of it is the password. */
export function parseRedisUrl(text: string): RedisAddress {
  try {
    const { protocol, host, hostname, port, pathname, search, hash, username, password } = new URL(text);
    if (!/^rediss?:$/.test(protocol) || !host || !/^(\/\d{0,5})?$/.test(pathname) || search || hash) throw new Error();
    const name = hostname.replace(/^\[|\]$/g, '');
    return {
      shown: `${protocol}//${host}${pathname}`,
      options: {
        host: name,
        port: Number(port || 6379),
        db: Number(pathname.slice(1)),
        username: decodeURIComponent(username) || undefined,
        password: decodeURIComponent(password) || process.env.SWAGMUSIC_REDIS_PASSWORD || undefined,
        tls: protocol === 'rediss:' ? { servername: isIP(name) ? undefined : name } : undefined,
      },
    };
  } catch {
    throw new InputError(
      '--redis must look like redis://[user:password@]host[:port][/database], or rediss:// for TLS.\n' +
        'In a password, write / ? # and % as %2F %3F %23 and %25.',
    );
  }
}
