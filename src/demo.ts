import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeDemoSong } from './audio/demo-song.js';

/** Synthesises the project's own song, lends its path to `use`, and removes it afterwards. */
export async function withDemoSong<T>(use: (audioPath: string) => Promise<T>, signal?: AbortSignal): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'swagmusic-demo-'));
  try {
    const path = join(folder, 'demo.wav');
    await writeDemoSong(path, signal);
    return await use(path);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
