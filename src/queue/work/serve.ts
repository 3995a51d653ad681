import { randomUUID } from 'node:crypto';
import { DelayedError, type Job, UnrecoverableError, WaitingError, Worker } from 'bullmq';
import { messageOf } from '../../errors.js';
import { createStudio, type Studio, using } from '../../jobs/studio.js';
import { type Link, type LinkOptions, openLink } from '../link.js';
import type { Outcome } from '../protocol.js';
import { leaveRoster, type Member, SIGN_EVERY_MILLISECONDS, SILENCE_SECONDS, signRoster } from '../roster.js';
import { anyOf, repeat, until } from '../waiting.js';
import { processJob } from './process-job.js';
import { createWorkshop } from './tasks.js';

export interface ServeOptions extends LinkOptions {
  jobs: number;
  drain?: AbortSignal;
  onNote?(note: string): void;
}

const SWEEP_EVERY_MILLISECONDS = 3_600_000;
const MAX_REST_SECONDS = 10;
const DECLINED_HELD = 100;

const aborted = (signal: AbortSignal): Promise<unknown> => until(new Promise(() => {}), signal).catch(() => {});

async function takeJobs(link: Link, studio: Studio, { jobs, signal, drain, onNote }: ServeOptions): Promise<void> {
  const { redis, shown } = link;
  const member: Member = { kind: link.kind, slots: jobs, backend: await studio.identity(), declined: [] };
  const running = new Set<AbortController>();
  const ending = anyOf(signal, drain);
  let failuresInARow = 0;
  const surroundings = {
    link,
    workshop: createWorkshop(link.store, studio),
    onDecline(fingerprint: string): void {
      if (member.declined.includes(fingerprint)) return;
      member.declined = [...member.declined, fingerprint].slice(-DECLINED_HELD);
      onNote?.("Leaving some segments to other workers: this machine lacks their submitter's encoder.");
    },
  };

  /** A machine with a fault of its own fails fast, and would otherwise use up every job's attempts. */
  async function rest(): Promise<void> {
    if (worker.isPaused()) return;
    await worker.pause(true);
    const seconds = Math.min(++failuresInARow, MAX_REST_SECONDS);
    setTimeout(() => ending.aborted || worker.resume(), seconds * 1000).unref();
  }

  async function take(job: Job): Promise<Outcome> {
    const stop = new AbortController();
    running.add(stop);
    try {
      if (signal?.aborted) stop.abort(new WaitingError());
      const outcome = await processJob(job, stop, surroundings);
      if (outcome.state === 'done') failuresInARow = 0;
      return outcome;
    } catch (error) {
      if (error instanceof DelayedError || error instanceof WaitingError) throw error;
      onNote?.(`A job failed ${messageOf(error)}`);
      if (!(error instanceof UnrecoverableError)) await rest();
      throw error;
    } finally {
      running.delete(stop);
    }
  }

  const worker = new Worker(link.queue.name, take, {
    ...link.queueOptions,
    concurrency: jobs,
    lockDuration: SILENCE_SECONDS * 1000,
    lockRenewTime: SIGN_EVERY_MILLISECONDS * 2,
    stalledInterval: SIGN_EVERY_MILLISECONDS,
    maxStalledCount: 2,
    runRetryDelay: 1000,
  }).on('error', () => {});
  const id = randomUUID();
  let signing = Promise.resolve();
  const sign = (): Promise<void> => (signing = signRoster(redis, id, member));
  const timers = [
    repeat(SIGN_EVERY_MILLISECONDS, sign),
    repeat(SWEEP_EVERY_MILLISECONDS, async () => link.store.sweep?.()),
  ];
  const noteLoss = (): unknown => redis.once('reconnecting', () => onNote?.(`Lost Redis at ${shown}. Trying again.`));
  noteLoss();
  redis.on('ready', () => {
    noteLoss();
    sign().then(
      () => onNote?.('Redis is back.'),
      () => {},
    );
  });
  try {
    await until(sign(), ending).catch((error) => ending.aborted || Promise.reject(error));
    onNote?.(`Waiting for jobs on ${shown}, ${jobs} at a time, with ${member.backend}.`);
    await aborted(ending);
    if (running.size > 0 && !signal?.aborted) onNote?.('Finishing the jobs under way.');
  } finally {
    const closed = worker.close();
    if (running.size > 0) await Promise.race([closed, aborted(anyOf(signal))]);
    for (const stop of running) stop.abort(new WaitingError());
    for (const stopTimer of timers) stopTimer();
    await link.tidy(closed);
    // A signature still under way would put the worker back on the list.
    await link.tidy(signing.catch(() => {}).then(() => leaveRoster(redis, id)));
  }
}

export async function serve(options: ServeOptions): Promise<void> {
  const link = await openLink(options);
  try {
    await using(createStudio(options.jobs), (studio) => takeJobs(link, studio, options));
  } finally {
    await link.close();
  }
}
