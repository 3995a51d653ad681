import { z } from 'zod';
import { checkOptions, type RunOptions, runOptions } from './jobs/options.js';
import { type MakerOptions, makerOptions } from './open-maker.js';
import { defaultJobs } from './system/capacity.js';

export interface WorkerOptions extends MakerOptions, Pick<RunOptions, 'jobs' | 'onNote'> {
  redis: string;
  /** Takes no more jobs and finishes those under way; the call then resolves. */
  drain?: AbortSignal;
  /** Hands the jobs under way back to the queue; the call then rejects with the signal's reason. */
  signal?: AbortSignal;
}

const workerOptions = makerOptions.extend({
  ...runOptions.pick({ jobs: true, signal: true, onNote: true }).shape,
  redis: z.string(),
  drain: z.instanceof(AbortSignal).optional(),
});

/** Does the jobs that `render` and `batch` submit to a Redis, until it is told to stop. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const { jobs = defaultJobs() } = checkOptions(workerOptions, options);
  await (await import('./queue/work/serve.js')).serve({ ...options, jobs });
  options.signal?.throwIfAborted();
}
