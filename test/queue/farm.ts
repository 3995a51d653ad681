import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { afterAll, vi } from 'vitest';
import { freePort } from '../../bench/free-port.js';
import { startCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

export const PASSWORD = 'open/sesame#1';
const FFMPEG = process.env.FFMPEG_PATH || 'ffmpeg';

const children = new Set();
afterAll(() => Promise.all([...children].map((child) => stop(child, 'SIGKILL'))));

export function adopt(child) {
  children.add(child.on('exit', () => children.delete(child)));
  return child;
}

export async function stop(child, signal = 'SIGTERM') {
  if (children.has(child)) await Promise.all([once(child, 'exit'), child.kill(signal)]);
}

export const eventually = (check) => vi.waitUntil(check, { timeout: 120_000, interval: 100 });

/** A Redis with a password that keeps nothing over a restart. It speaks TLS too, with a certificate of its own. */
export async function startRedis() {
  const [port, tlsPort, folder] = [await freePort(), await freePort(), scratchFolder()];
  const [certificate, key] = [join(folder, 'certificate.pem'), join(folder, 'key.pem')];
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test';
  const names = ['-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', [...request.split(' '), ...names, '-keyout', key, '-out', certificate], { stdio: 'ignore' });
  const settings = {
    ...{ bind: '127.0.0.1', port, save: '', dir: folder, requirepass: PASSWORD, 'tls-port': tlsPort },
    ...{ 'tls-cert-file': certificate, 'tls-key-file': key, 'tls-auth-clients': 'no' },
  };
  const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const client = new Redis({ host: '127.0.0.1', port, password: PASSWORD, maxRetriesPerRequest: null });
  client.on('error', () => {});
  let server = adopt(spawn('redis-server', flags, { stdio: 'ignore' }));
  const answers = () => vi.waitFor(() => client.ping(), { timeout: 120_000 });
  await answers();
  const login = `:${encodeURIComponent(PASSWORD)}@127.0.0.1`;
  return {
    ...{ client, port, certificate, url: `redis://${login}:${port}`, tlsUrl: `rediss://${login}:${tlsPort}` },
    async restart() {
      await stop(server, 'SIGKILL');
      server = adopt(spawn('redis-server', flags, { stdio: 'ignore' }));
      await answers();
    },
    /** Those of jobs and their files, and not those that an idle worker keeps up. */
    jobKeys: async () => (await client.keys('*')).filter((name) => /:part:|:[0-9a-f]{32}:[0-9a-f]{32}/.test(name)),
    close() {
      client.disconnect();
      return stop(server);
    },
  };
}

/** An ffmpeg that logs its calls. Files beside it make it hold or fail segments, or pass for another encoder. */
export function spyFfmpeg() {
  const folder = scratchFolder();
  const at = (name) => join(folder, name);
  const script = `#!/bin/sh
echo "$*" >> '${at('log')}'
case "$*" in
  *global_header*) [ -e '${at('other-encoder')}' ] && echo '#extradata 0: other' ;;
  *pipe:0*-segment*)
    while [ -e '${at('hold')}' ]; do : > '${at('holding')}'; sleep 0.2; done
    [ -e '${at('fail')}' ] && echo 'The encoder caught fire' >&2 && exit 1 ;;
esac
exec '${FFMPEG}' "$@"
`;
  writeFileSync(at('ffmpeg'), script, { mode: 0o755 });
  writeFileSync(at('log'), '');
  return {
    path: at('ffmpeg'),
    set: (name) => writeFileSync(at(name), ''),
    clear() {
      for (const name of ['hold', 'holding', 'fail', 'other-encoder']) rmSync(at(name), { force: true });
    },
    isHolding: () => existsSync(at('holding')),
    calls: (pattern) =>
      readFileSync(at('log'), 'utf8')
        .split('\n')
        .filter((line) => pattern.test(line)).length,
  };
}

export const SEGMENT_CALL = /pipe:0.*-segment/;

/** Starts the CLI as on another machine: with its own cache, folder and ffmpeg. */
export function startApart(args, env = {}, cache = scratchFolder()) {
  const ffmpeg = spyFfmpeg();
  const cwd = scratchFolder();
  const run = startCli(args, { cwd, env: { SWAGMUSIC_CACHE_DIR: cache, FFMPEG_PATH: ffmpeg.path, ...env } });
  adopt(run.child);
  return { ...run, ffmpeg, cache, cwd };
}

export async function startWorker(url, flags = [], env = {}) {
  const worker = startApart(['worker', '--redis', url, '--jobs', 1, ...flags], env);
  await eventually(() => worker.printed.stderr.includes('Waiting for jobs') || worker.child.exitCode !== null);
  if (worker.child.exitCode !== null) throw new Error(worker.printed.stderr);
  return worker;
}
