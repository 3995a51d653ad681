import { makeVideo, type RenderedVideo } from '../jobs/make-video.js';
import type { RunOptions } from '../jobs/options.js';
import { hear } from '../jobs/production.js';
import type { SegmentMaker } from '../jobs/studio.js';
import type { VideoOrder } from '../jobs/video-order.js';
import type { Size } from '../maths/pinhole.js';
import { type MakerOptions, openMaker } from '../open-maker.js';
import { createGate } from './gate.js';
import { posterSeconds, takePoster } from './poster.js';

export interface Product {
  video: RenderedVideo;
  /** Of the audio that the video was made from. */
  audioHash: string;
  /** A JPEG. */
  poster: Uint8Array;
}

/** The one way by which a batch's orders become videos. It knows nothing of names, manifests or reports. */
export interface Producer {
  /** How many tracks are worth having under way at once. */
  readonly capacity: number;
  /** Rejects if nothing at all can be made. */
  ready(): Promise<void>;
  /** Listens, draws and joins, and leaves the video at `order.path`. Lower ranks are served first. */
  produce(order: VideoOrder, rank: number, run: RunOptions): Promise<Product>;
  close(): Promise<void>;
}

/**
 * Tracks share one maker and take their turns at it in order, so a drawing process seldom changes scene, while the
 * next few tracks are listened to and the last is joined.
 */
function produceWith(maker: SegmentMaker): Producer {
  const drawing = createGate(() => maker.capacity);
  // Bounds the Scores that wait in memory.
  const waiting = createGate(() => 1 + Math.floor(maker.capacity / 4));
  return {
    get capacity() {
      return maker.capacity + 2;
    },
    ready: async () => void (await maker.identity()),
    async produce(order, rank, run) {
      const stopWaiting = await waiting(rank);
      const makeSegment: SegmentMaker['makeSegment'] = async (...call) => {
        const leave = await drawing(rank);
        stopWaiting();
        await maker.makeSegment(...call).finally(leave);
      };
      try {
        const hearing = await hear(order.material, run);
        const turn = { capacity: maker.capacity, identity: () => maker.identity(), makeSegment, close: async () => {} };
        const video = await makeVideo(order, hearing, turn, run);
        const poster = await takePoster(video.path, posterSeconds(hearing.score, video), run.signal);
        return { video, audioHash: hearing.contentHash, poster };
      } finally {
        stopWaiting();
      }
    },
    close: () => maker.close(),
  };
}

/** `size` is that of the largest picture to be drawn. */
export async function openProducer(options: MakerOptions & RunOptions, size: Size): Promise<Producer> {
  if (options.redis !== undefined) {
    return (await import('../queue/submit/producer.js')).openQueueProducer({ ...options, redis: options.redis });
  }
  return produceWith(await openMaker(options, size));
}
