import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { startCli } from './cli.js';
import { processesWith } from './media.js';
import { scratchFolder } from './scratch.js';

export const until = (read) => expect.poll(read, { timeout: 120_000, interval: 20 });

/** Starts `render` in a folder and with a cache of its own, unless they are given, so that it can be watched and disturbed. */
export function startRender(args, { cwd = scratchFolder(), cache = scratchFolder(), env = {}, ...options } = {}) {
  const run = startCli(['render', ...args, '-o', 'out.mp4'], {
    cwd,
    env: { SWAGMUSIC_CACHE_DIR: cache, ...env },
    ...options,
  });
  const workFiles = () =>
    existsSync(join(cache, 'work')) ? readdirSync(join(cache, 'work'), { recursive: true }) : [];
  const segments = () => workFiles().filter((name) => /\/segment-/.test(name));
  return {
    ...run,
    cwd,
    cache,
    output: join(cwd, 'out.mp4'),
    workFiles,
    segments,
    processes: () => processesWith(`SWAGMUSIC_CACHE_DIR=${cache}`),
    underWay: () => until(() => segments().length).toBeGreaterThan(0),
  };
}
