import { stat } from 'node:fs/promises';
import type { Hearing } from '../../audio/listen.js';
import { createGate } from '../../batch/gate.js';
import { posterSeconds, takePoster } from '../../batch/poster.js';
import type { Producer, Product } from '../../batch/producer.js';
import { makeVideo } from '../../jobs/make-video.js';
import type { RunOptions } from '../../jobs/options.js';
import { hear } from '../../jobs/production.js';
import type { VideoOrder } from '../../jobs/video-order.js';
import { planVideo } from '../../jobs/video-plan.js';
import { validate } from '../../show/validate.js';
import { hashFile, hashOf } from '../../system/cache.js';
import type { LinkOptions } from '../link.js';
import { getData, putFile } from '../parcels.js';
import { listenedSchema } from '../payloads.js';
import { AUDIO_PATH_MARK } from '../protocol.js';
import { until } from '../waiting.js';
import { type Cargo, createCargo, withCargo } from './cargo.js';
import { canJoinRemotely, makeJoinedVideo } from './joined-video.js';
import { makerOn } from './maker.js';
import { openSubmitter } from './submitter.js';

type Run = RunOptions & { signal: AbortSignal };

/** Workers listen, draw and join. What is too large for the store, or what they refuse, is heard or joined here. */
export async function openQueueProducer(options: LinkOptions & RunOptions): Promise<Producer> {
  const submitter = await openSubmitter(options);
  const { link } = submitter;
  const audioRoomBytes = link.store.budgetBytes - submitter.videoRoomBytes;
  const audioRoom = createGate(() => audioRoomBytes);
  const underWay = new Map<string, Promise<unknown>>();

  async function hearRemotely({ material }: VideoOrder, listened: Cargo, run: Run): Promise<Hearing | undefined> {
    run.onProgress?.({ stage: 'listen' });
    const data = await until(
      withCargo([listened], ([parcel]) => getData(link.store, parcel, run.signal)),
      run.signal,
    );
    const { hearing, notes } = validate(listenedSchema, data, (field) => `In a worker's analysis, "${field}"`);
    for (const note of notes) run.onNote?.(note.replaceAll(AUDIO_PATH_MARK, () => material.song.path));
    return hearing;
  }

  async function finish(order: VideoOrder, hearing: Hearing, rank: number, run: Run, audio?: Cargo): Promise<Product> {
    const plan = planVideo(order, hearing);
    const seconds = posterSeconds(hearing.score, plan.video);
    if (audio && canJoinRemotely(submitter, plan)) {
      const { encoderFingerprint } = order;
      const joinOrder = { plan, audio, encoderFingerprint, posterSeconds: seconds, rank };
      const poster = await makeJoinedVideo(submitter, joinOrder, run);
      return { video: plan.video, audioHash: hearing.contentHash, poster };
    }
    const video = await makeVideo(order, hearing, makerOn(submitter, rank), run);
    return { video, audioHash: hearing.contentHash, poster: await takePoster(video.path, seconds, run.signal) };
  }

  async function produce(order: VideoOrder, audioHash: string, rank: number, run: Run): Promise<Product> {
    const { song, settings } = order.material;
    const { bpm, beats } = settings;
    const { size } = await stat(song.path);
    const isSent = size <= audioRoomBytes;
    const leave = await audioRoom(rank, isSent ? size : 0);
    const { signal } = run;
    const audio = createCargo(link, async () => ({ parcel: await putFile(link.store, audioHash, song.path, signal) }));
    const id = hashOf('listen', link.kind, audioHash, bpm);
    const listened = submitter.commission(id, [audio], ([parcel]) => ({ kind: 'listen', audio: parcel, bpm }), signal);
    try {
      // Audio that a worker refuses is heard here, which also gives a bad file its usual message.
      const heard = isSent && !beats ? await hearRemotely(order, listened, run) : undefined;
      return await finish(order, heard ?? (await hear(order.material, run)), rank, run, heard && audio);
    } finally {
      await Promise.all([listened.release(), audio.release()]);
      leave();
    }
  }

  return {
    get capacity() {
      return submitter.slots() + 2;
    },
    ready: async () => {},
    async produce(order, rank, hooks) {
      const run = { ...hooks, signal: submitter.signalWith(hooks.signal) };
      const audioHash = await hashFile(order.material.song.path, run.signal);
      // Tracks with the same audio would share jobs, and the first to finish would withdraw them.
      while (underWay.has(audioHash)) await underWay.get(audioHash)?.catch(() => {});
      const product = produce(order, audioHash, rank, run).finally(() => underWay.delete(audioHash));
      underWay.set(audioHash, product);
      return product;
    },
    close: submitter.close,
  };
}
