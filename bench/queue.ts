// What the queue costs over a local run on the same cores, and how many workers it feeds. Linux only.
// npx tsx bench/queue.ts SONG [--to TIME] [--size WxH] [--jobs N] [--tracks N, for a batch of copies]
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { Redis } from 'ioredis';
import type { BatchResult, RenderResult } from '../src/index.js';
import { hashFile } from '../src/system/cache.js';
import { packageFile } from '../src/system/package-files.js';
import { framesBetween, splitIntoSegments } from '../src/video/timing.js';
import { freePort } from './free-port.js';

const text = { type: 'string' } as const;
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { to: text, size: text, jobs: text, tracks: text },
});
const [song] = positionals;
if (!song) throw new Error('Usage: npx tsx bench/queue.ts SONG [--to TIME] [--size WxH] [--jobs N] [--tracks N]');
const flags = (...names: (keyof typeof values)[]): string[] =>
  names.flatMap((name) => (values[name] ? [`--${name}`, values[name]] : []));
const folder = mkdtempSync(join(tmpdir(), 'swagmusic-bench-'));
const RATE = { numerator: 30, denominator: 1 };

/** Of a process itself, and of all its descendants that have ended. */
function cpuSeconds(pid = process.pid): { own: number; ended: number } {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').map(Number);
  return { own: (fields[11] + fields[12]) / 100, ended: (fields[13] + fields[14]) / 100 };
}

/** With an empty cache of its own. */
function start(name: string, args: string[]): ChildProcess {
  const env = { ...process.env, SWAGMUSIC_CACHE_DIR: join(folder, `${name}-cache`) };
  return spawn(process.execPath, [packageFile('bin/swagmusic.js'), ...args], { env });
}

async function cpuUntilEnd(child: ChildProcess): Promise<number> {
  const before = cpuSeconds().ended;
  const [status] = await once(child, 'close');
  if (status !== 0) throw new Error(`swagmusic ${child.spawnargs[2]} ended with status ${status}`);
  return cpuSeconds().ended - before;
}

interface Run {
  wallSeconds: number;
  cpuSeconds: number;
  /** In a render, the submitter's own between its first segment and its last. In a batch, all of it. */
  feedingSeconds: number;
  segmentCount: number;
  hashes: string;
}

async function run(name: string, more: string[]): Promise<Run> {
  const out = join(folder, name);
  const command = values.tracks
    ? ['batch', join(folder, 'songs'), '--out-dir', out]
    : ['render', song, '-o', `${out}.mp4`];
  const startedAt = performance.now();
  const child = start(name, [...command, '--json', ...flags('to', 'size'), ...more]);
  let [printed, firstCpu, lastCpu] = ['', 0, 0];
  child.stdout?.on('data', (data) => (printed += data));
  child.stderr?.on('data', (data) => {
    if (values.tracks) return;
    if (/: 0\/\d+ frames/.test(data)) firstCpu ||= cpuSeconds(child.pid).own;
    if (/: joining/.test(data)) lastCpu = cpuSeconds(child.pid).own;
  });
  const cpu = await cpuUntilEnd(child);
  const wallSeconds = (performance.now() - startedAt) / 1000;
  const result: RenderResult | BatchResult = JSON.parse(printed);
  const videos =
    'outputs' in result
      ? result.outputs
      : result.tracks.map(({ output, video }) => ({ ...video, path: join(out, output) }));
  return {
    ...{ wallSeconds, cpuSeconds: cpu, feedingSeconds: values.tracks ? cpu : lastCpu - firstCpu },
    segmentCount: videos.flatMap(({ durationSeconds = 0 }) =>
      splitIntoSegments(framesBetween(0, durationSeconds, RATE), RATE),
    ).length,
    hashes: String(await Promise.all(videos.map(({ path }) => hashFile(path)))),
  };
}

async function redisUse(redis: Redis): Promise<{ cpuSeconds: number; bytes: number }> {
  const info = await redis.info();
  const sum = (...names: string[]): number =>
    names.reduce((total, name) => total + Number(new RegExp(`^${name}:(.*)`, 'm').exec(info)?.[1]), 0);
  return {
    cpuSeconds: sum('used_cpu_sys', 'used_cpu_user'),
    bytes: sum('total_net_input_bytes', 'total_net_output_bytes'),
  };
}

mkdirSync(join(folder, 'songs'));
for (let index = 0; index < Number(values.tracks ?? 0); index++) {
  // The padding keeps the copies from sharing their analysis.
  writeFileSync(join(folder, 'songs', index + extname(song)), Buffer.concat([readFileSync(song), Buffer.alloc(index)]));
}
const port = await freePort();
const server = spawn('redis-server', ['--bind', '127.0.0.1', '--port', `${port}`, '--save', ''], {
  cwd: folder,
  stdio: 'ignore',
});
const url = `redis://127.0.0.1:${port}`;
const redis = new Redis(url).on('error', () => {});
let worker: ChildProcess | undefined;
try {
  const local = await run('local', flags('jobs'));
  const idle = await redisUse(redis);
  worker = start('worker', ['worker', '--redis', url, ...flags('jobs')]);
  await once(worker.stderr as NodeJS.ReadableStream, 'data');
  const queued = await run('queued', ['--redis', url]);
  worker.kill('SIGTERM');
  const workerSeconds = await cpuUntilEnd(worker);
  const used = await redisUse(redis);
  if (queued.hashes !== local.hashes) throw new Error('The videos differ.');

  const redisSeconds = used.cpuSeconds - idle.cpuSeconds;
  const compared = (here: number, there: number): object => ({
    local: Number(here.toFixed(1)),
    queue: Number(there.toFixed(1)),
    'over local': `${(100 * (there / here - 1)).toFixed(1)}%`,
  });
  console.table({
    'CPU s, every process from its start': compared(local.cpuSeconds, queued.cpuSeconds + workerSeconds + redisSeconds),
    'wall s, with the worker waiting': compared(local.wallSeconds, queued.wallSeconds),
  });
  const each = (seconds: number): object => ({
    'CPU ms a segment': Number(((1000 * seconds) / queued.segmentCount).toFixed(1)),
    'worker cores that one core feeds': Math.floor(workerSeconds / seconds),
  });
  console.table({ workers: each(workerSeconds), submitter: each(queued.feedingSeconds), Redis: each(redisSeconds) });
  const megabytes = ((used.bytes - idle.bytes) / queued.segmentCount / 1e6).toFixed(2);
  console.log(`${queued.segmentCount} segments; ${megabytes} MB into and out of Redis for each.`);
} finally {
  redis.disconnect();
  for (const child of [worker, server]) child?.kill();
  rmSync(folder, { recursive: true, force: true });
}
