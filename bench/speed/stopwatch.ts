import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../../src/system/package-files.js';

export interface Timed {
  seconds: number;
  /** The most memory that any one process held. Measured on Linux only. */
  peakMegabytes: number;
  stdout: string;
}

const root = mkdtempSync(join(tmpdir(), 'swagmusic-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

export const scratch = (name = ''): string => join(mkdtempSync(join(root, 'run-')), name);

function peakKilobytes(pid: string): number {
  try {
    const own = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    return Math.max(own, ...children.map(peakKilobytes));
  } catch {
    return 0;
  }
}

/** Times a whole process, from its start to its exit. Unless one is given, it has an empty cache. */
export async function timed([program, ...args]: string[], cache = scratch()): Promise<Timed> {
  const startedAt = performance.now();
  const child = spawn(program, args, {
    env: { ...process.env, SWAGMUSIC_CACHE_DIR: cache },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let [stdout, peak] = ['', 0];
  child.stdout.on('data', (text) => (stdout += text));
  const watch = setInterval(() => (peak = Math.max(peak, peakKilobytes(String(child.pid)))), 500);
  const [status] = await once(child, 'close').finally(() => clearInterval(watch));
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed with status ${status}`);
  return { seconds: (performance.now() - startedAt) / 1000, peakMegabytes: peak / 1024, stdout };
}

export const swagmusic = (...args: string[]): string[] => [process.execPath, packageFile('bin/swagmusic.js'), ...args];
export const ffmpeg = (...args: string[]): string[] => [
  process.env.FFMPEG_PATH || 'ffmpeg',
  '-nostdin',
  '-v',
  'error',
  '-y',
  ...args,
];

export interface Rendered extends Timed {
  path: string;
  frameCount: number;
  fps: number;
}

export async function timedRender(song: string, options: string[] = [], wrapper: string[] = []): Promise<Rendered> {
  const path = scratch('out.mp4');
  const run = await timed([...wrapper, ...swagmusic('render', song, '-o', path, '--json', '--quiet', ...options)]);
  const { frameCount } = JSON.parse(run.stdout).outputs[0];
  return { ...run, path, frameCount, fps: frameCount / run.seconds };
}
