import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { type Endpoint, fileUrl, runFfmpeg } from '../ffmpeg/run.js';
import { type Container, rulesOf } from './containers.js';
import { ENCODERS } from './encoders.js';
import { type Encoding, timescaleOptions } from './encoding.js';
import { type FrameRange, frameSeconds } from './timing.js';

export interface MuxJob {
  container: Container;
  encoding: Encoding;
  /** In order, all in one folder, with names of our own making. */
  segments: (FrameRange & { path: string })[];
  soundtrackPath?: string;
  editLists: boolean;
  tags: Record<string, string | undefined>;
}

const LIST_NAME = 'segments.ffconcat';

/** Lengths are differences of rounded running totals, so that rounding never adds up. */
function concatList({ segments, encoding }: MuxJob): string {
  const microseconds = (frame: number): number =>
    Math.round(frameSeconds(frame - segments[0].firstFrame, encoding.rate) * 1e6);
  const entries = segments.map(
    ({ path, firstFrame, frameCount }) =>
      `file ${basename(path)}\nduration ${microseconds(firstFrame + frameCount) - microseconds(firstFrame)}us\n`,
  );
  return `ffconcat version 1.0\n${entries.join('')}`;
}

function copyOptions({ container, encoding, soundtrackPath, editLists, tags }: MuxJob): string[] {
  const quickTime = container === 'mp4' || container === 'mov';
  return [
    ...[
      '-map',
      '0:v:0',
      ...(soundtrackPath ? ['-map', '1:a:0'] : []),
      '-c',
      'copy',
      '-map_metadata:g',
      '-1',
      '-fflags',
      '+bitexact',
    ],
    ...Object.entries(tags).flatMap(([name, value]) =>
      value ? ['-metadata', `${name}=${value.replaceAll('\0', '')}`] : [],
    ),
    ...(quickTime ? ['-movflags', '+faststart', ...timescaleOptions(encoding.rate)] : []),
    ...(quickTime && !editLists ? ['-use_editlist', '0'] : []),
    // Apple's players refuse HEVC under its other tag.
    ...(quickTime && ENCODERS[encoding.encoder].codec === 'hevc' ? ['-tag:v', 'hvc1'] : []),
    // Opus starts before zero by its delay; left to itself the muxer would make the picture late by as much.
    ...(container === 'webm' ? ['-avoid_negative_ts', 'disabled'] : []),
  ];
}

/** Two passes, because one would hold every frame in memory until the palette was known. */
async function writeGif(video: Endpoint, folder: string, outputPath: string, signal?: AbortSignal): Promise<void> {
  const palette = { url: fileUrl(join(folder, 'palette.nut')) };
  await runFfmpeg({
    inputs: [video],
    output: { ...palette, options: ['-vf', 'palettegen', '-c:v', 'png'] },
    cwd: folder,
    signal,
  });
  const options = ['-lavfi', 'paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle', '-f', 'gif'];
  await runFfmpeg({ inputs: [video, palette], output: { url: fileUrl(outputPath), options }, cwd: folder, signal });
}

/** Joins segments by stream copy and adds the sound. A PNG sequence fills the folder `outputPath` with `0.png` and on. */
export async function mux(job: MuxJob, outputPath: string, signal?: AbortSignal): Promise<void> {
  const folder = dirname(job.segments[0].path);
  await writeFile(join(folder, LIST_NAME), concatList(job));
  // The list's entries are resolved as URLs, which a folder named `build#12` would break, so ffmpeg runs in the folder.
  const video = { url: LIST_NAME, options: ['-f', 'concat', '-auto_convert', '0'] };
  if (job.container === 'gif') return writeGif(video, folder, outputPath, signal);
  const output =
    job.container === 'png'
      ? {
          url: join(fileUrl(outputPath).replaceAll('%', '%%'), '%d.png'),
          options: ['-c', 'copy', '-start_number', '0', '-f', 'image2'],
        }
      : { url: fileUrl(outputPath), options: [...copyOptions(job), '-f', rulesOf(job.container).muxer] };
  await runFfmpeg({
    inputs: job.soundtrackPath ? [video, { url: fileUrl(job.soundtrackPath) }] : [video],
    output,
    cwd: folder,
    signal,
  });
}
