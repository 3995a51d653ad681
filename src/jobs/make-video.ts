import type { Hearing } from '../audio/listen.js';
import { JobError, SwagmusicError } from '../errors.js';
import { runFfmpeg } from '../ffmpeg/run.js';
import { hashOf } from '../system/cache.js';
import { explainFileError } from '../system/file-errors.js';
import { writeWhole } from '../system/output-file.js';
import { allOrNothing } from '../system/tasks.js';
import { rulesOf } from '../video/containers.js';
import { ENCODERS } from '../video/encoders.js';
import type { Encoding } from '../video/encoding.js';
import { type MuxJob, mux } from '../video/mux.js';
import { type Soundtrack, soundtrackCall } from '../video/soundtrack.js';
import type { TargetName } from '../video/targets.js';
import { frameSeconds, framesPerSecond, splitIntoSegments } from '../video/timing.js';
import { verifyVideo } from '../video/verify.js';
import { type Excerpt, excerptOf } from './excerpt.js';
import type { RunOptions } from './options.js';
import { writeSequence } from './png-sequence.js';
import { produce } from './production.js';
import { countFrames } from './progress.js';
import type { SegmentMaker } from './studio.js';
import type { VideoOrder } from './video-order.js';
import { openWorkFolder, type WorkFolder } from './work-folder.js';

export interface RenderedVideo {
  path: string;
  target?: TargetName;
  width: number;
  height: number;
  fps: number;
  frameCount: number;
  /** Where in the song the video starts. */
  fromSeconds: number;
  durationSeconds: number;
  /** Frames that an earlier, unfinished run had already drawn. */
  resumedFrames: number;
}

const SOUND_KILOBITS = 340;

/** Lowers the ceiling on the bit rate if the file could otherwise outgrow what the platform takes. */
function withinFileSize({ encoding, design }: VideoOrder, seconds: number): Encoding {
  const affordable =
    ((design.layout.target?.maxMegabytes ?? Number.POSITIVE_INFINITY) * 8000 * 0.75) / seconds - SOUND_KILOBITS;
  return { ...encoding, maxKilobitsPerSecond: Math.floor(Math.min(encoding.maxKilobitsPerSecond, affordable)) };
}

function soundtrackOf(
  { container, design, material, encoding }: VideoOrder,
  hearing: Hearing,
  excerpt: Excerpt,
): Soundtrack | undefined {
  const codec = ENCODERS[encoding.encoder].codec === 'prores' && container === 'mov' ? 'pcm' : rulesOf(container).audio;
  if (!codec || excerpt.loop) return undefined;
  return {
    sourcePath: material.song.path,
    channelCount: hearing.channelCount,
    codec,
    fromSeconds: frameSeconds(excerpt.firstFrame, encoding.rate),
    toSeconds: Math.min(
      hearing.score.durationSeconds,
      frameSeconds(excerpt.firstFrame + excerpt.frameCount, encoding.rate),
    ),
    fadeOut: excerpt.chosen,
    editLists: !(design.layout.target?.noEditLists && codec === 'aac'),
  };
}

async function deliver(
  path: string,
  job: MuxJob,
  expected: Parameters<typeof verifyVideo>[1],
  signal?: AbortSignal,
): Promise<void> {
  if (job.container === 'png') return writeSequence(path, expected.frameCount, (folder) => mux(job, folder, signal));
  await writeWhole(path, async (partial) => {
    await mux(job, partial, signal);
    await verifyVideo(partial, expected, signal);
  });
}

/** Finished pieces outlive an interruption, but not a success or a failure. */
async function inWorkFolder<T>(
  key: string,
  signal: AbortSignal | undefined,
  work: (folder: WorkFolder) => Promise<T>,
): Promise<T> {
  let folder: WorkFolder | undefined;
  try {
    folder = await openWorkFolder(key);
    return await work(folder);
  } catch (cause) {
    signal?.throwIfAborted();
    const { syscall, path } = cause as NodeJS.ErrnoException;
    if (cause instanceof SwagmusicError || !syscall) throw cause;
    throw new JobError(`Cannot use the work file ${path ?? 'in the cache'}: ${explainFileError(cause)}.`, { cause });
  } finally {
    await (signal?.aborted ? folder?.release() : folder?.remove());
  }
}

/** Draws the segments that are not there yet, encodes the sound alongside, and joins them under the output's name. */
export async function makeVideo(
  order: VideoOrder,
  hearing: Hearing,
  maker: SegmentMaker,
  run: RunOptions,
): Promise<RenderedVideo> {
  const { material, design, container, encoderFingerprint, path } = order;
  const { width, height, rate, targetName } = design.layout;
  const excerpt = excerptOf(hearing.score, design.layout, order.settings);
  const { firstFrame, frameCount } = excerpt;
  const durationSeconds = frameSeconds(frameCount, rate);
  const encoding = withinFileSize(order, durationSeconds);
  const production = produce(material, design, hearing, excerpt.loop);
  const sound = soundtrackOf(order, hearing, excerpt);
  const key = hashOf(order.key, production.key, encoderFingerprint, await maker.identity());

  return inWorkFolder(key, run.signal, async (folder) => {
    const segments = splitIntoSegments(excerpt, rate).map((range) => ({ ...range, path: '' }));
    for (const segment of segments) segment.path = (await folder.find(`segment-${segment.firstFrame}`)) ?? '';
    const missing = segments.filter((segment) => !segment.path);
    const resumedFrames = missing.reduce((count, segment) => count - segment.frameCount, frameCount);
    if (resumedFrames > 0) run.onNote?.(`Going on from ${resumedFrames} finished frames.`);
    const onFrame = countFrames(frameCount, resumedFrames, run.onProgress);
    const job: MuxJob = {
      container,
      encoding,
      segments,
      editLists: !design.layout.target?.noEditLists,
      tags: { title: design.assets.text?.title, artist: design.assets.text?.artist },
    };

    const encodeSound = async (signal: AbortSignal): Promise<void> => {
      job.soundtrackPath =
        sound &&
        ((await folder.find('sound')) ??
          (await folder.make('sound', (to) => runFfmpeg({ ...soundtrackCall(sound, to), signal }))));
    };
    const draws = missing.map((piece) => async (signal: AbortSignal) => {
      const segment = { firstFrame: piece.firstFrame, frameCount: piece.frameCount, encoding };
      piece.path = await folder.make(`segment-${piece.firstFrame}`, (to) =>
        maker.makeSegment({ production, segment, encoderFingerprint }, to, { signal, onFrame }),
      );
    });
    await allOrNothing([encodeSound, ...draws], maker.capacity + 2, run.signal);

    run.onProgress?.({ stage: 'join' });
    await deliver(path, job, { frameCount, soundSeconds: sound && sound.toSeconds - sound.fromSeconds }, run.signal);
    const fromSeconds = frameSeconds(firstFrame, rate);
    return {
      path,
      target: targetName,
      width,
      height,
      fps: framesPerSecond(rate),
      frameCount,
      fromSeconds,
      durationSeconds,
      resumedFrames,
    };
  });
}
