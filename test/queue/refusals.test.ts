import { execFile } from 'node:child_process';
import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { inspect, promisify } from 'node:util';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { freePort } from '../../bench/free-port.js';
import { InputError, SetupError } from '../../src/errors.js';
import { openLink } from '../../src/queue/link.js';
import { parseRedisUrl } from '../../src/queue/redis-url.js';
import { signRoster } from '../../src/queue/roster.js';
import { render } from '../../src/render.js';
import { packageFile } from '../../src/system/package-files.js';
import { runWorker } from '../../src/worker.js';
import { folderWith, song, TINY, TINY_FLAGS } from '../batch/songs.js';
import { startRedis } from './farm.js';

const at = folderWith({ 'a.wav': song() });
const redis = await startRedis();
afterAll(() => redis.close());

const failureOf = (options) =>
  render(at('a.wav'), { ...TINY, output: at('a.mp4'), ...options }).then(expect.unreachable, (error) => error);

test('a URL is read whole, and is never shown or refused with its password', () => {
  expect(parseRedisUrl('rediss://me:a%2Fb@[::1]:7000/3')).toEqual({
    shown: 'rediss://[::1]:7000/3',
    options: { host: '::1', port: 7000, db: 3, username: 'me', password: 'a/b', tls: {} },
  });
  const signs = fc.string({ unit: fc.constantFrom(...'/?#%@:1a '), maxLength: 4 });
  const starts = fc.constantFrom('redis://:', 'rediss://me:', 'http://me:', 'me:');
  fc.assert(
    fc.property(starts, signs, signs, (start, before, after) => {
      try {
        expect(parseRedisUrl(`${start}${before}sesame${after}@127.0.0.1:1`).shown).toMatch(/^rediss?:\/\/127.0.0.1:1$/);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(inspect(error)).not.toContain('sesame');
      }
    }),
    { numRuns: 500 },
  );
});

test.each([
  ['no Redis', async () => `redis://:sesame@127.0.0.1:${await freePort()}`, /ECONNREFUSED/],
  ['a wrong password', () => `redis://:sesame@127.0.0.1:${redis.port}`, /user and password/],
  ['no password', () => `redis://127.0.0.1:${redis.port}`, /user and password/],
  ['a database that is not there', () => `${redis.url}/99`, /out of range/],
  ['a certificate that nobody vouches for', () => redis.tlsUrl, /NODE_EXTRA_CA_CERTS/],
  ['a TLS port without rediss://', () => redis.tlsUrl.replace('rediss', 'redis'), /rediss:/],
])('%s is told at once, without the password', async (_, url, message) => {
  const errors = [
    await failureOf({ redis: await url() }),
    await runWorker({ redis: await url() }).catch((error) => error),
  ];
  for (const error of errors) {
    expect(error).toBeInstanceOf(SetupError);
    expect(error.message).toMatch(message);
    expect(inspect(error, { depth: 9 })).not.toContain('sesame');
  }
});

test('a store is refused without a queue', async () => {
  expect((await failureOf({ store: at('store') })).message).toMatch(/Add --redis/);
});

test('with no worker the user is told, and is not left waiting', async () => {
  const notes = [];
  const error = await failureOf({ redis: redis.url, onNote: (note) => notes.push(note) });
  expect(error.message).toMatch(/^No worker is connected to redis:\/\/127.0.0.1:\d+\. Start one/);
  expect(notes).toEqual([`${error.message} Waiting up to 10 s.`]);
  expect(await redis.client.keys('*')).toEqual([]);
});

test('a worker of another build, or with another store, is given nothing, and the user is told why', async () => {
  for (const name of ['bin', 'dist', 'presets', 'package.json']) {
    cpSync(packageFile(name), at(`other/${name}`), { recursive: true });
  }
  symlinkSync(packageFile('node_modules'), at('other/node_modules'));
  writeFileSync(at('other/dist/build-ids.json'), '{"product": "0ther", "analysis": "0ther"}');
  const link = await openLink({ redis: redis.url, store: at('store') });
  const member = { kind: link.kind, slots: 1, backend: 'llvmpipe', declined: [] };
  const signing = setInterval(signRoster, 500, link.redis, 'worker', member);
  const args = ['render', at('a.wav'), ...TINY_FLAGS.map(String), '-o', at('a.mp4'), '--redis', redis.url];
  const { code, stderr } = await promisify(execFile)(process.execPath, [at('other/bin/swagmusic.js'), ...args]).catch(
    (error) => error,
  );
  clearInterval(signing);
  await link.close();
  expect(code).toBe(1);
  expect(stderr).toContain(`one has ${link.kind.build}, a folder as --store, and this machine has swagmusic`);
  expect(stderr).toContain('(build 0ther), no --store.');
  expect(await redis.jobKeys()).toEqual([]);
});
