import { fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { JobError, SetupError } from '../errors.js';
import type { Backend } from '../gl/backends.js';
import { packageFile } from '../system/package-files.js';
import {
  chartFor,
  type FromDrawer,
  type Production,
  type Task,
  type ToDrawer,
  withoutChart,
} from './drawer-protocol.js';

export interface TaskHooks {
  signal?: AbortSignal;
  onFrame?(): void;
}

/** A child process that draws. While it has no task it does not keep this process alive. */
export interface Drawer {
  /** Makes its GL context. After a failure the process is gone. */
  open(backend: Backend): Promise<Drawer>;
  /** Gives the pixels of a still. */
  perform(production: Production, task: Task, hooks: TaskHooks): Promise<Uint8Array | undefined>;
  stop(): Promise<void>;
}

const PATIENCE_MILLISECONDS = 2000;

/** The process loads its code while the caller finds it a back end. */
export function startDrawer(): Drawer {
  const child = fork(packageFile('dist/drawer.js'), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let log = '';
  child.stderr?.on('data', (text) => (log = (log + text).slice(-2000)));
  let listener: ((message: FromDrawer) => void) | undefined;
  let death: FromDrawer | undefined;
  let productionKey: string | undefined;
  const exited = new Promise<void>((done) => {
    const died = (ending: string): void => {
      const lastWords = log.match(/^.*(error|fatal).*$/im)?.[0].trim();
      death = {
        type: 'failed',
        message: `A drawing process ${ending}${lastWords ? `: ${lastWords}` : '.'}`,
        stack: log,
      };
      listener?.(death);
      done();
    };
    child.on('error', (error) => child.pid === undefined && died(`could not start (${error.message})`));
    child.on('exit', (status, signal) => died(signal ? `was killed by ${signal}` : `stopped with status ${status}`));
  });
  child.on('message', (message: FromDrawer) => listener?.(message));
  const send = (message: ToDrawer): void => void child.send(message, () => {});
  const hold = (action: 'ref' | 'unref'): void => {
    for (const handle of [child, child.channel, child.stderr as Socket | null]) handle?.[action]();
  };

  function reply(onFrame?: () => void): Promise<Uint8Array | undefined> {
    hold('ref');
    return new Promise<Uint8Array | undefined>((succeed, fail) => {
      listener = (message) => {
        if (message.type === 'frame') onFrame?.();
        else if (message.type === 'done') succeed(message.pixels);
        else fail(new (message.code === 'setup' ? SetupError : JobError)(message.message, { cause: message.stack }));
      };
      if (death) listener(death);
    }).finally(() => hold('unref'));
  }

  /** Kills the process unless `settled` comes soon. */
  async function insist(settled: Promise<unknown>): Promise<void> {
    const timer = setTimeout(() => child.kill('SIGKILL'), PATIENCE_MILLISECONDS);
    await settled.catch(() => {});
    clearTimeout(timer);
  }

  async function stop(): Promise<void> {
    hold('ref');
    if (child.connected) child.disconnect();
    await insist(exited);
  }

  const drawer: Drawer = {
    stop,
    async open({ environment }) {
      send({ type: 'open', environment });
      await reply().catch(async (error) => {
        await stop();
        throw error;
      });
      return drawer;
    },
    async perform(production, task, { signal, onFrame }) {
      signal?.throwIfAborted();
      const news = production.key === productionKey ? undefined : withoutChart(production);
      productionKey = production.key;
      send({ type: 'task', task, chart: chartFor(production.show, task), production: news });
      const result = reply(onFrame);
      const cancel = (): void => {
        send({ type: 'cancel' });
        void insist(result);
      };
      signal?.addEventListener('abort', cancel);
      return result
        .catch((error) => Promise.reject(signal?.aborted ? signal.reason : error))
        .finally(() => signal?.removeEventListener('abort', cancel));
    },
  };
  return drawer;
}
