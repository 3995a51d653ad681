import { setMaxListeners } from 'node:events';

/** Stops waiting when `signal` aborts. Redis's client keeps a command for as long as the server is away. */
export function until<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((succeed, fail) => {
    const abort = (): void => fail(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(succeed, fail).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Waits until `work` has ended, well or badly, but no longer than this. */
export function atMost(milliseconds: number, work: Promise<unknown>): Promise<void> {
  return new Promise((done) => {
    const finish = (): void => {
      clearTimeout(timer);
      done();
    };
    const timer = setTimeout(finish, milliseconds);
    work.then(finish, finish);
  });
}

/** Calls `step` now and then, never two at once, until the result is called. A step that fails is just missed. */
export function repeat(milliseconds: number, step: () => Promise<unknown>): () => void {
  let busy: Promise<unknown> | undefined;
  const timer = setInterval(() => {
    busy ??= step()
      .catch(() => {})
      .finally(() => (busy = undefined));
  }, milliseconds);
  return () => clearInterval(timer);
}

/** A signal that aborts with the first of these, and that any number may listen to. */
export function anyOf(...signals: (AbortSignal | undefined)[]): AbortSignal {
  const any = AbortSignal.any(signals.filter((signal) => signal !== undefined));
  setMaxListeners(0, any);
  return any;
}
