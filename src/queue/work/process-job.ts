import { hostname } from 'node:os';
import { DelayedError, type Job, UnrecoverableError, WaitingError } from 'bullmq';
import { InputError, messageOf } from '../../errors.js';
import { validate } from '../../show/validate.js';
import { encoderFingerprint } from '../../video/trial-encode.js';
import type { Link } from '../link.js';
import { MissingParcels, removeParcel } from '../parcels.js';
import { hash, type Outcome, type TaskOf, taskSchema } from '../protocol.js';
import { repeat } from '../waiting.js';
import { inJob, type Workshop } from './tasks.js';

export interface Surroundings {
  link: Link;
  workshop: Workshop;
  /** Told the fingerprint of an encoder that a job needs and this machine lacks. */
  onDecline(fingerprint: string): void;
}

const REPORT_EVERY_MILLISECONDS = 1000;
const DECLINE_MILLISECONDS = 1000;

async function hasEncoder(task: TaskOf<'segment'>): Promise<boolean> {
  return task.encoderFingerprint === (await encoderFingerprint(task.segment.encoding).catch(() => undefined));
}

/**
 * Does a job, reports its frames and stops when it is no longer wanted. When `stop` is aborted with a WaitingError, the
 * job goes back to the queue unharmed.
 */
export async function processJob(job: Job, stop: AbortController, surroundings: Surroundings): Promise<Outcome> {
  const { link, workshop, onDecline } = surroundings;
  let framesDone = 0;
  let isUnwanted = false;

  /** The submitter may have cancelled it, or Redis may have lost it or given it to another worker. */
  async function checkIn(): Promise<void> {
    const latest = await link.queue.getJob(String(job.id));
    isUnwanted = !latest || latest.data?.kind === 'cancelled';
    if (isUnwanted || latest?.processedOn !== job.processedOn) stop.abort();
    else if (framesDone > Number(job.progress)) await job.updateProgress(framesDone);
  }

  const stopReporting = repeat(REPORT_EVERY_MILLISECONDS, checkIn);
  try {
    await link.setExpiry(job.id);
    const id = validate(hash, job.id, () => inJob('id'));
    const task = validate(taskSchema, job.data, inJob);
    if (task.kind === 'cancelled') return { state: 'cancelled' };
    if (task.kind === 'segment' && !(await hasEncoder(task))) {
      onDecline(task.encoderFingerprint);
      await job.moveToDelayed(Date.now() + DECLINE_MILLISECONDS, job.token);
      throw new DelayedError();
    }
    const delivery = await workshop(task, { id, signal: stop.signal, onFrame: () => framesDone++ });
    await checkIn();
    if (!isUnwanted) return { state: 'done', ...delivery };
    await removeParcel(link.store, delivery.parcel);
    return { state: 'cancelled' };
  } catch (error) {
    if (error instanceof DelayedError) throw error;
    if (error instanceof MissingParcels) return { state: 'missing', names: error.names };
    if (stop.signal.reason instanceof WaitingError) {
      // If Redis is away, the job goes back when its lock runs out.
      await job.moveToWait(job.token).catch(() => {});
      throw stop.signal.reason;
    }
    if (stop.signal.aborted) return { state: 'cancelled' };
    throw new (error instanceof InputError ? UnrecoverableError : Error)(`on ${hostname()}: ${messageOf(error)}`);
  } finally {
    stopReporting();
  }
}
