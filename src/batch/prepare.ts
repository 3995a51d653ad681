import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { checkOutputs } from '../system/output-file.js';
import type { Entry, TrackResult } from './manifest.js';
import { savePoster, takePoster } from './poster.js';
import type { Session } from './session.js';

/** Makes the folders of files that have been checked, and clears from them what killed runs left. */
export async function prepareFolders(paths: readonly string[]): Promise<void> {
  const onePerFolder = new Map(paths.map((path) => [dirname(path), path]));
  await checkOutputs([...onePerFolder.values()], { force: true });
  for (const folder of onePerFolder.keys()) await mkdir(folder, { recursive: true });
}

/** The entries for the videos that checking settled. One that is up to date gets its poster back, if that is gone. */
export async function settledEntries(results: readonly TrackResult[], { folder, signal }: Session): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const result of results) {
    const { input, output, status, error, video } = result;
    if (status === 'pending') continue;
    if (video && !existsSync(join(folder, output))) result.video = undefined;
    else if (video && status === 'skipped' && !existsSync(join(folder, video.poster))) {
      const jpeg = await takePoster(join(folder, output), video.durationSeconds / 2, signal);
      video.poster = await savePoster(folder, output, jpeg);
    }
    entries.push({ input, output, status, error, video: result.video });
  }
  return entries;
}
