import type { Hearing } from '../audio/listen.js';
import { JobError, SetupError, SwagmusicError } from '../errors.js';
import { hashOf } from '../system/cache.js';
import { explainFileError } from '../system/file-errors.js';
import { type Claim, writeWhole } from '../system/output-file.js';
import { allOrNothing } from '../system/tasks.js';
import { type MuxJob, mux } from '../video/mux.js';
import { encodeSoundtrack } from '../video/soundtrack.js';
import { verifyVideo } from '../video/verify.js';
import type { RunOptions } from './options.js';
import { writeSequence } from './png-sequence.js';
import { countFrames } from './progress.js';
import type { SegmentMaker } from './studio.js';
import type { VideoOrder } from './video-order.js';
import { planVideo, type RenderedVideo } from './video-plan.js';
import { openWorkFolder, type WorkFolder } from './work-folder.js';

export type { RenderedVideo };

async function deliver(
  output: Claim,
  job: MuxJob,
  expected: Parameters<typeof verifyVideo>[1],
  signal?: AbortSignal,
): Promise<void> {
  if (job.container === 'png') return writeSequence(output, expected.frameCount, (folder) => mux(job, folder, signal));
  await writeWhole(output, async (partial) => {
    await mux(job, partial, signal);
    await verifyVideo(partial, expected, signal);
  });
}

/** Finished pieces outlive an interruption or a fault of the machines, but not a success or a fault of the job. */
async function inWorkFolder<T>(
  key: string,
  signal: AbortSignal | undefined,
  work: (folder: WorkFolder) => Promise<T>,
): Promise<T> {
  let folder: WorkFolder | undefined;
  let canGoOn = false;
  try {
    folder = await openWorkFolder(key);
    return await work(folder);
  } catch (cause) {
    signal?.throwIfAborted();
    canGoOn = cause instanceof SetupError;
    const { syscall, path } = cause as NodeJS.ErrnoException;
    if (cause instanceof SwagmusicError || !syscall) throw cause;
    throw new JobError(`Cannot use the work file ${path ?? 'in the cache'}: ${explainFileError(cause)}.`, { cause });
  } finally {
    await (signal?.aborted || canGoOn ? folder?.release() : folder?.remove());
  }
}

/**
 * Draws the segments that are not there yet, encodes the sound alongside, and joins them under the output's name.
 * `beforeJoin` runs while the pieces are whole and still kept.
 */
export async function makeVideo(
  order: VideoOrder,
  hearing: Hearing,
  maker: SegmentMaker,
  run: RunOptions,
  beforeJoin?: () => Promise<unknown>,
): Promise<RenderedVideo> {
  const { encoderFingerprint } = order;
  const { production, ranges, sound, joining, expected, video } = planVideo(order, hearing);
  const [{ encoding }, { frameCount }] = [joining, video];
  const key = hashOf(order.key, production.key, encoderFingerprint, await maker.identity());

  return inWorkFolder(key, run.signal, async (folder) => {
    const segments = ranges.map((range) => ({ ...range, path: '' }));
    for (const segment of segments) segment.path = (await folder.find(`segment-${segment.firstFrame}`)) ?? '';
    const missing = segments.filter((segment) => !segment.path);
    const resumedFrames = missing.reduce((count, segment) => count - segment.frameCount, frameCount);
    if (resumedFrames > 0) run.onNote?.(`Going on from ${resumedFrames} finished frames.`);
    const onFrame = countFrames(frameCount, resumedFrames, run.onProgress);
    const job: MuxJob = { ...joining, segments };

    const encodeSound = async (signal: AbortSignal): Promise<void> => {
      job.soundtrackPath =
        sound &&
        ((await folder.find('sound')) ?? (await folder.make('sound', (to) => encodeSoundtrack(sound, to, signal))));
    };
    const draws = missing.map((piece) => async (signal: AbortSignal) => {
      const segment = { firstFrame: piece.firstFrame, frameCount: piece.frameCount, encoding };
      piece.path = await folder.make(`segment-${piece.firstFrame}`, (to) =>
        maker.makeSegment({ production, segment, encoderFingerprint }, to, { signal, onFrame }),
      );
    });
    await allOrNothing([encodeSound, ...draws], maker.capacity + 2, run.signal);
    await beforeJoin?.();

    run.onProgress?.({ stage: 'join' });
    await deliver(order, job, expected, run.signal);
    return { ...video, resumedFrames };
  });
}
