import { setTimeout } from 'node:timers/promises';
import { type Job, QueueEvents } from 'bullmq';
import { JobError } from '../../errors.js';
import type { Link } from '../link.js';
import { MissingParcels, removeParcel } from '../parcels.js';
import { type Delivery, type Outcome, outcomeSchema, type Task } from '../protocol.js';
import { KEEP_SECONDS } from '../stores/store.js';
import { atMost, until } from '../waiting.js';
import type { Watch } from './watch.js';

/** A job's id is a hash of all that its result depends on, so a restarted submitter finds the jobs that it left. */
export interface Jobs {
  /** Adds the job unless it is there, and again if Redis loses it. The finished job stays until it is withdrawn. */
  perform(id: string, task: Task, signal: AbortSignal, onFramesDone?: (count: number) => void): Promise<Delivery>;
  /** Stops the job if it runs, and removes it and what it made. */
  withdraw(id: string, made?: Delivery): Promise<void>;
  close(): Promise<void>;
}

const ATTEMPTS = 3;
/** Events only make it quicker: what counts is the job as Redis has it. */
const LOOK_EVERY_MILLISECONDS = 3000;
const WITHDRAW_LOOKS = 50;

function failureOf({ failedReason = 'no cause was given', data }: Job): JobError {
  const what =
    data?.kind === 'segment' ? `The segment from frame ${data.segment?.firstFrame}` : `The ${data?.kind} job`;
  const cause = /stalled/.test(failedReason)
    ? `${ATTEMPTS} workers died on it. Check their memory, and lower their --jobs.`
    : failedReason.replace(/\p{Cc}+/gu, ' ').slice(0, 1000);
  return new JobError(`${what} failed: ${cause}`);
}

function checkEncoder(task: Task, watch: Watch): void {
  const workers = watch.workers();
  if (task.kind !== 'segment' || workers.length === 0) return;
  if (workers.some(({ declined }) => !declined.includes(task.encoderFingerprint))) return;
  throw new JobError(
    `No worker takes these segments, because none has a ${task.segment.encoding.encoder} that encodes as this machine's does.\n` +
      'Give them all the same ffmpeg, or choose another --codec or --encoder.',
  );
}

export function openJobs(link: Link, watch: Watch): Jobs {
  const { queue, store } = link;
  const events = new QueueEvents(queue.name, link.queueOptions).on('error', () => {});
  const listeners = new Map<string, { wake(): void; onFramesDone?(count: number): void }>();
  events.on('progress', ({ jobId, data }) => listeners.get(jobId)?.onFramesDone?.(Number(data)));
  for (const ending of ['completed', 'failed'] as const) {
    events.on(ending, ({ jobId }: { jobId: string }) => listeners.get(jobId)?.wake());
  }

  async function add(id: string, task: Task): Promise<void> {
    const kept = { age: KEEP_SECONDS };
    // The other kinds are few, and a whole track waits for each.
    const lifo = task.kind !== 'segment';
    const options = { attempts: ATTEMPTS, stackTraceLimit: 0, removeOnComplete: kept, removeOnFail: kept };
    await queue.add(task.kind, task, { ...options, jobId: id, lifo });
    await link.setExpiry(id);
  }

  return {
    async perform(id, task, signal, onFramesDone) {
      try {
        for (let isFirstLook = true; ; isFirstLook = false) {
          signal.throwIfAborted();
          const news = new Promise<void>((wake) => listeners.set(id, { wake, onFramesDone }));
          const job = await until(queue.getJob(id), signal);
          if (job?.finishedOn) {
            const { data: outcome } = outcomeSchema.safeParse(job.returnvalue);
            if (outcome?.state === 'done') return outcome;
            // A failure that an earlier run left gets another chance.
            if (!outcome && !isFirstLook) throw failureOf(job);
            await until(queue.remove(id), signal);
            if (outcome?.state === 'missing') throw new MissingParcels(outcome.names);
          }
          if (!job || job.finishedOn) await until(add(id, task), signal);
          else checkEncoder(task, watch);
          await atMost(LOOK_EVERY_MILLISECONDS, until(news, signal));
        }
      } finally {
        listeners.get(id)?.wake();
        listeners.delete(id);
      }
    },
    async withdraw(id, made) {
      let outcome: Delivery | Outcome | undefined = made;
      for (let looks = 0; looks < WITHDRAW_LOOKS; looks++) {
        // BullMQ refuses to remove a job that runs, and a waiting one may start at any moment.
        const isRunning = !made && (await queue.getJobState(id)) === 'active';
        const job = made ? undefined : await queue.getJob(id);
        outcome ??= outcomeSchema.safeParse(job?.returnvalue).data;
        if (!isRunning && (await queue.remove(id))) break;
        // Its worker reads it now and then, and stops when it says so.
        if (job && job.data.kind !== 'cancelled') await job.updateData({ kind: 'cancelled' }).catch(() => {});
        await setTimeout(100);
      }
      if (outcome && 'parcel' in outcome) await removeParcel(store, outcome.parcel);
    },
    close: () => link.tidy(events.close()),
  };
}
