import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { cacheFolder, cacheLimitBytes, hashFile, hashOf } from '../system/cache.js';
import { isRunning } from '../system/processes.js';

/** Where one job keeps its finished pieces, so that the same job can go on after being killed. */
export interface WorkFolder {
  /** The path of a piece that an earlier run finished and that is still intact. */
  find(name: string): Promise<string | undefined>;
  /** Lets `write` make a piece, and gives its path. It can be found only once it is whole. */
  make(name: string, write: (path: string) => Promise<unknown>): Promise<string>;
  /** Leaves the pieces for a later run. */
  release(): Promise<void>;
  remove(): Promise<void>;
}

/** A folder is named `KEY.HOST.PID.RANDOM`, and is claimed by renaming it, which only one claimant can do. */
const FOLDER_NAME = /^([0-9a-f]{32})\.([0-9a-f]{8})\.(\d+)\.[0-9a-f]{8}$/;
const HOST = hashOf(hostname()).slice(0, 8);
const NOBODY = 0;
/** The owner on another host cannot be asked after; a folder that has gained nothing for this long has none. */
const FOREIGN_PATIENCE_MILLISECONDS = 15 * 60_000;
const KEEP_MILLISECONDS = 7 * 24 * 3_600_000;
const ours = new Set<string>();

const nameFor = (key: string, pid: number): string => `${key}.${HOST}.${pid}.${randomBytes(4).toString('hex')}`;
const removeFolder = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

/** The folders that no running job owns, the most recently used first. */
async function abandonedFolders(): Promise<{ path: string; key: string; idleMilliseconds: number }[]> {
  const folders = [];
  for (const name of await readdir(cacheFolder('work'))) {
    const [, key, host, pid] = FOLDER_NAME.exec(name) ?? [];
    const path = cacheFolder('work', name);
    const stats = key && !ours.has(path) && (await stat(path).catch(() => undefined));
    if (!stats) continue;
    const idleMilliseconds = Date.now() - stats.mtimeMs;
    const running =
      host === HOST
        ? Number(pid) !== process.pid && isRunning(Number(pid))
        : idleMilliseconds < FOREIGN_PATIENCE_MILLISECONDS;
    if (Number(pid) === NOBODY || !running) folders.push({ path, key, idleMilliseconds });
  }
  return folders.sort((a, b) => a.idleMilliseconds - b.idleMilliseconds);
}

async function sizeOf(folder: string): Promise<number> {
  const names = await readdir(folder).catch(() => []);
  const sizes = await Promise.all(
    names.map((name) =>
      stat(join(folder, name)).then(
        ({ size }) => size,
        () => 0,
      ),
    ),
  );
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** Takes over what a dead run of the same job left, and keeps what other dead runs left within the cache's limit. */
async function claim(key: string): Promise<string> {
  await mkdir(cacheFolder('work'), { recursive: true });
  const path = cacheFolder('work', nameFor(key, process.pid));
  ours.add(path);
  let claimed = false;
  let room = cacheLimitBytes();
  for (const folder of await abandonedFolders()) {
    if (!claimed && folder.key === key) {
      claimed = await rename(folder.path, path).then(
        () => true,
        () => false,
      );
      continue;
    }
    room -= await sizeOf(folder.path);
    if (room < 0 || folder.idleMilliseconds > KEEP_MILLISECONDS) await removeFolder(folder.path);
  }
  if (!claimed) await mkdir(path);
  return path;
}

/** `key` is a hash of everything that the pieces depend on. Without a usable cache, work goes on but cannot resume. */
export async function openWorkFolder(key: string): Promise<WorkFolder> {
  const inCache = await claim(key).catch(() => undefined);
  const path = inCache ?? (await mkdtemp(join(tmpdir(), 'swagmusic-')));
  const earlier = new Map((await readdir(path)).map((file) => [file.replace(/\.[0-9a-f]{32}$/, ''), file]));
  const remove = (): Promise<void> => removeFolder(path).finally(() => ours.delete(path));
  return {
    async find(name) {
      const file = earlier.get(name);
      return file === `${name}.${file && (await hashFile(join(path, file)))}` ? join(path, file) : undefined;
    },
    async make(name, write) {
      const partial = join(path, `partial-${randomBytes(4).toString('hex')}-${name}`);
      await write(partial);
      const whole = join(path, `${name}.${await hashFile(partial)}`);
      await rename(partial, whole);
      return whole;
    },
    async release() {
      const files = await readdir(path).catch(() => []);
      const partials = files.filter((file) => file.startsWith('partial-'));
      if (!inCache || partials.length === files.length) return remove();
      await Promise.all(partials.map((file) => rm(join(path, file), { force: true })));
      await rename(path, cacheFolder('work', nameFor(key, NOBODY))).catch(remove);
      ours.delete(path);
    },
    remove,
  };
}
