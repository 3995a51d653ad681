import type { Segment } from '../../jobs/drawer-protocol.js';
import type { RunOptions } from '../../jobs/options.js';
import type { SegmentMaker } from '../../jobs/studio.js';
import { ENCODERS } from '../../video/encoders.js';
import { frameSeconds } from '../../video/timing.js';
import type { LinkOptions } from '../link.js';
import { checkPiece } from '../media-checks.js';
import { getFile } from '../parcels.js';
import { until } from '../waiting.js';
import { withCargo } from './cargo.js';
import { openSubmitter, type Submitter } from './submitter.js';

/** More than any fleet draws at once. The submitter holds back what the workers and the store have no room for. */
const CAPACITY = 4096;
/** Generous guesses, for the codecs that have no ceiling on their bit rate. */
const BYTES_PER_PIXEL: Record<string, number | undefined> = { png: 2, prores: 1 };

/** The room to keep for a segment. An encoder may run a second's worth ahead of its ceiling. */
export function segmentBytes({ frameCount, encoding }: Segment): number {
  const { encoder, width, height, rate, maxKilobitsPerSecond } = encoding;
  const perPixel = BYTES_PER_PIXEL[ENCODERS[encoder].codec];
  if (perPixel) return perPixel * width * height * frameCount;
  return Math.ceil((frameSeconds(frameCount, rate) + 1) * maxKilobitsPerSecond * 125);
}

/** Fetches each segment as soon as it is drawn, so a video of any length passes through a small store. */
export function makerOn(submitter: Submitter, rank = 0): SegmentMaker {
  const { link, watch, videoRoom } = submitter;
  return {
    capacity: CAPACITY,
    identity: async () => [...new Set(watch.workers().map(({ backend }) => backend))].sort().join(),
    async makeSegment(order, path, hooks) {
      const signal = submitter.signalWith(hooks.signal);
      const drawn = submitter.commissionSegment(order, rank, signal, hooks.onFrame);
      const leave = await videoRoom(rank, segmentBytes(order.segment));
      try {
        await until(
          withCargo([drawn], ([parcel]) => getFile(link.store, parcel, path, signal)),
          signal,
        );
        await checkPiece(path);
      } finally {
        await drawn.release();
        leave();
      }
    },
    close: submitter.close,
  };
}

export async function openQueueMaker(options: LinkOptions & RunOptions): Promise<SegmentMaker> {
  return makerOn(await openSubmitter(options));
}
