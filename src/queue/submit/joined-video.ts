import type { RunOptions } from '../../jobs/options.js';
import { countFrames } from '../../jobs/progress.js';
import type { VideoPlan } from '../../jobs/video-plan.js';
import { hashOf } from '../../system/cache.js';
import { writeWhole } from '../../system/output-file.js';
import { getFile } from '../parcels.js';
import { MAX_JOINED_SEGMENTS, type Parcel, type Task, type TaskOf } from '../protocol.js';
import { anyOf, until } from '../waiting.js';
import { type Cargo, withCargo } from './cargo.js';
import { segmentBytes } from './maker.js';
import { type Submitter, segmentId } from './submitter.js';

export interface JoinOrder {
  plan: VideoPlan;
  audio: Cargo;
  encoderFingerprint: string;
  posterSeconds: number;
  rank: number;
}

const SOUND_BYTES_PER_SECOND = { aac: 41_000, opus: 41_000, flac: 288_000, pcm: 288_000 };

/** The pieces and the joined video are in the store at the same time. */
function roomFor({ ranges, joining: { encoding }, sound, video }: VideoPlan): number {
  const soundBytes = sound ? Math.ceil(video.durationSeconds * SOUND_BYTES_PER_SECOND[sound.codec]) : 0;
  return 2 * ranges.reduce((sum, range) => sum + segmentBytes({ ...range, encoding }), soundBytes);
}

/** Whether the store has room for the whole video, and for another beside it that keeps the workers busy. */
export function canJoinRemotely({ videoRoomBytes }: Submitter, plan: VideoPlan): boolean {
  return plan.ranges.length <= MAX_JOINED_SEGMENTS && roomFor(plan) <= videoRoomBytes / 2;
}

/** Has workers draw, encode the sound and join, fetches only the finished video, and gives its poster. */
export async function makeJoinedVideo(
  submitter: Submitter,
  { plan, audio, encoderFingerprint, posterSeconds, rank }: JoinOrder,
  run: RunOptions,
): Promise<Buffer> {
  const { production, ranges, sound, expected, video } = plan;
  const joining = plan.joining as TaskOf<'join'>['joining'];
  const leave = await submitter.videoRoom(rank, roomFor(plan));
  const ended = new AbortController();
  const signal = anyOf(run.signal, ended.signal);
  const onFrame = countFrames(video.frameCount, 0, run.onProgress);
  const orders = ranges.map((range) => ({
    production,
    segment: { ...range, encoding: joining.encoding },
    encoderFingerprint,
  }));
  const id = hashOf('join', orders.map(segmentId), joining, expected, posterSeconds);
  const pieces = orders.map((order) => submitter.commissionSegment(order, rank, signal, onFrame));
  if (sound) {
    const { sourcePath: _, ...placeless } = sound;
    const task = ([parcel]: Parcel[]): Task => ({ kind: 'sound', audio: parcel, sound: placeless });
    pieces.push(submitter.commission(hashOf('sound', production.key, placeless), [audio], task, signal));
  }
  const joinTask = (parcels: Parcel[]): Task => ({
    ...{ kind: 'join', joining, expected, posterSeconds },
    segments: ranges.map((range, index) => ({ ...range, parcel: parcels[index] })),
    soundtrack: parcels[ranges.length],
  });
  const joined = submitter.commission(id, pieces, joinTask, signal);
  try {
    const fetching = withCargo([joined], ([parcel]) =>
      writeWhole(video.path, (partial) => getFile(submitter.link.store, parcel, partial, signal)),
    );
    await until(fetching, signal);
    return Buffer.from((await joined.delivery()).poster ?? '', 'base64');
  } finally {
    ended.abort();
    await Promise.all([joined, ...pieces].map((cargo) => cargo.release()));
    leave();
  }
}
