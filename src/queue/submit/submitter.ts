import { createGate, type Gate } from '../../batch/gate.js';
import { chartFor, type Production, type Segment, withoutChart } from '../../jobs/drawer-protocol.js';
import type { RunOptions } from '../../jobs/options.js';
import { hashOf } from '../../system/cache.js';
import { type Link, type LinkOptions, openLink } from '../link.js';
import { putData } from '../parcels.js';
import type { Delivery, Parcel, Task } from '../protocol.js';
import { anyOf, until } from '../waiting.js';
import { type Cargo, createCargo, createSharing, withCargo } from './cargo.js';
import { openJobs } from './jobs.js';
import { type Watch, watchWorkers } from './watch.js';

export interface SegmentOrder {
  production: Production;
  segment: Segment;
  encoderFingerprint: string;
}

/** Has workers make things. Each signal that it is given must be one of its own `signalWith`. */
export interface Submitter {
  link: Link;
  watch: Watch;
  /** How many jobs the workers can do at once. */
  slots(): number;
  /** Bounds the bytes of video in the store. The rest of its budget is for audio. */
  videoRoom: Gate;
  videoRoomBytes: number;
  /** Also aborts when Redis or the workers are lost. */
  signalWith(signal?: AbortSignal): AbortSignal;
  /** What a job makes of `inputs`, which stay the caller's to release. */
  commission(id: string, inputs: Cargo[], task: (parcels: Parcel[]) => Task, signal: AbortSignal): Cargo;
  /** Lower ranks are submitted first. */
  commissionSegment(order: SegmentOrder, rank: number, signal: AbortSignal, onFrame?: () => void): Cargo;
  close(): Promise<void>;
}

/** Covers all that a segment depends on: the production's key covers the build. */
export function segmentId({ production, segment, encoderFingerprint }: SegmentOrder): string {
  return hashOf('segment', production.key, segment, encoderFingerprint);
}

export async function openSubmitter(options: LinkOptions & RunOptions): Promise<Submitter> {
  const link = await openLink(options);
  const watch = await watchWorkers(link, options).catch(async (error) => {
    await link.close();
    throw error;
  });
  const jobs = openJobs(link, watch);
  const share = createSharing();
  const slots = (): number => watch.workers().reduce((sum, worker) => sum + worker.slots, 0);
  // Each slot has one segment to draw and one waiting, so that several submitters take turns.
  const turns = createGate(() => 2 * slots());
  const videoRoomBytes = link.store.budgetBytes * 0.75;
  const shipData = (name: string, data: () => unknown): Cargo =>
    createCargo(link, async () => ({ parcel: await putData(link.store, name, data()) }));
  const jobCargo = (id: string, make: () => Promise<Delivery>): Cargo =>
    createCargo(link, make, (made) => jobs.withdraw(id, made));

  function commissionSegment(order: SegmentOrder, rank: number, signal: AbortSignal, onFrame?: () => void): Cargo {
    const { production, segment, encoderFingerprint } = order;
    const id = segmentId(order);
    const shared = share(production.key, () => shipData(production.key, () => withoutChart(production)));
    let framesTold = 0;
    function tell(framesDone: number): void {
      for (; framesTold < Math.min(framesDone, segment.frameCount); framesTold++) onFrame?.();
    }
    const drawn = jobCargo(id, async () => {
      const leave = await turns(rank);
      const slice = shipData(hashOf('chart', id), () =>
        chartFor(production.show, { kind: 'segment', segment, path: '' }),
      );
      try {
        signal.throwIfAborted();
        const drawing = withCargo([shared, slice], ([production, chart]) =>
          jobs.perform(id, { kind: 'segment', production, chart, segment, encoderFingerprint }, signal, tell),
        );
        const delivery = await until(drawing, signal);
        tell(segment.frameCount);
        return delivery;
      } finally {
        leave();
        await slice.release();
      }
    });
    return { ...drawn, release: () => drawn.release().then(shared.release) };
  }

  return {
    ...{ link, watch, slots, videoRoom: createGate(() => videoRoomBytes), videoRoomBytes, commissionSegment },
    signalWith: (signal) => anyOf(signal, watch.lost),
    commission: (id, inputs, task, signal) =>
      jobCargo(id, () =>
        until(
          withCargo(inputs, (parcels) => jobs.perform(id, task(parcels), signal)),
          signal,
        ),
      ),
    async close() {
      watch.stop();
      await jobs.close();
      await link.close();
    },
  };
}
