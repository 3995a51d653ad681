import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { JobError } from '../errors.js';
import { fileUrl, startFfmpeg } from '../ffmpeg/run.js';
import type { RenderedVideo } from '../jobs/video-plan.js';
import type { Score } from '../score/score.js';
import { hashOf } from '../system/cache.js';
import { writeWholeFile } from '../system/output-file.js';

export const POSTER_FOLDER = 'posters';
/** JPEG's colours are BT.601 at full range. */
const FILTERS =
  "scale='min(640,iw)':'min(640,ih)':force_original_aspect_ratio=decrease:out_color_matrix=bt601:out_range=pc,format=yuvj420p";

/** Within the video: the middle of the liveliest section that it shows. */
export function posterSeconds({ sections }: Score, { fromSeconds, durationSeconds }: RenderedVideo): number {
  const clamp = (seconds: number): number => Math.min(Math.max(seconds - fromSeconds, 0), durationSeconds);
  const [liveliest] = sections
    .filter(({ start, end }) => clamp(end) > clamp(start))
    .sort((a, b) => b.energy - a.energy);
  return liveliest ? (clamp(liveliest.start) + clamp(liveliest.end)) / 2 : 0;
}

/** A small JPEG of the last key frame at or before `seconds`, which costs the decoding of one frame. */
export async function takePoster(videoPath: string, seconds: number, signal?: AbortSignal): Promise<Buffer> {
  const ffmpeg = await startFfmpeg({
    inputs: [{ url: fileUrl(videoPath), options: ['-noaccurate_seek', '-ss', seconds.toFixed(3), '-threads', '1'] }],
    output: {
      url: 'pipe:1',
      options: ['-vf', `setpts=0,${FILTERS}`, ...'-map 0:v:0 -frames:v 1 -q:v 3 -flags +bitexact -f mjpeg'.split(' ')],
    },
    signal,
  });
  const [jpeg] = await Promise.all([buffer(ffmpeg.stdout), ffmpeg.done]);
  if (jpeg.length === 0) throw new JobError('ffmpeg found no picture in the video for its poster.');
  return jpeg;
}

/** A poster is named after its bytes, so it is in no other file's way and a changed one is known as such. */
const posterName = (output: string, jpeg: Uint8Array): string => `${POSTER_FOLDER}/${hashOf(output, jpeg)}.jpg`;

export async function savePoster(folder: string, output: string, jpeg: Uint8Array): Promise<string> {
  const name = posterName(output, jpeg);
  if (!existsSync(join(folder, name))) await writeWholeFile(join(folder, name), jpeg);
  return name;
}

export async function removePosterIfUnchanged(folder: string, output: string, name: string): Promise<void> {
  const jpeg = await readFile(join(folder, name)).catch(() => undefined);
  if (jpeg && posterName(output, jpeg) === name) await rm(join(folder, name), { force: true });
}
