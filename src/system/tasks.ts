import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';

/**
 * Runs tasks in order, `concurrency` at a time. The first failure stops the rest, and is thrown only once every
 * task has ended, so that nothing is still running or writing when the caller cleans up.
 */
export async function allOrNothing(
  tasks: readonly ((signal: AbortSignal) => Promise<unknown>)[],
  concurrency: number,
  signal?: AbortSignal,
): Promise<void> {
  const failure = new AbortController();
  const stop = AbortSignal.any(signal ? [signal, failure.signal] : [failure.signal]);
  setMaxListeners(0, stop);
  await pLimit(concurrency).map(tasks, (task) => stop.aborted || task(stop).catch((error) => failure.abort(error)));
  stop.throwIfAborted();
}
