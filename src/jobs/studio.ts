import pLimit from 'p-limit';
import { JobError, messageOf } from '../errors.js';
import { type Backend, findBackend } from '../gl/backends.js';
import { type Drawer, startDrawer, type TaskHooks } from './drawer.js';
import type { Production, Segment, Task } from './drawer-protocol.js';

/** Where segments get drawn: on this machine, or on the workers of a queue. */
export interface SegmentMaker {
  /** How many segments are worth having under way at once. */
  capacity: number;
  /** Tells segments drawn here from those of another back end, which may differ by a level or two. */
  identity(): Promise<string>;
  /** Writes the encoded segment to `path`. `encoderFingerprint` is what the encoder that makes it must have. */
  makeSegment(
    order: { production: Production; segment: Segment; encoderFingerprint: string },
    path: string,
    hooks: TaskHooks,
  ): Promise<void>;
  close(): Promise<void>;
}

/** A pool of drawing processes on this machine. They start when first needed, and take tasks in order. */
export interface Studio extends SegmentMaker {
  /** Starts the first process, if none runs yet. */
  backend(): Promise<Backend>;
  /** Lets that process start while the caller does something else. A failure is met again where it is needed. */
  warmUp(): void;
  /** RGBA, top row first. */
  drawStill(production: Production, seconds: number, hooks?: TaskHooks): Promise<Uint8Array>;
}

export function createStudio(jobs: number): Studio {
  const limit = pLimit(jobs);
  const idle: Drawer[] = [];
  const underWay = new Set<Promise<unknown>>();
  const closing = new AbortController();
  let found: Promise<Backend> | undefined;

  async function start(): Promise<Backend> {
    const early = [startDrawer()];
    try {
      const [chosen, drawer] = await findBackend((candidate) => (early.pop() ?? startDrawer()).open(candidate));
      idle.push(drawer);
      return chosen;
    } finally {
      await early.pop()?.stop();
    }
  }

  const backend = (): Promise<Backend> => (found ??= start());

  async function another(chosen: Backend): Promise<Drawer> {
    try {
      return await startDrawer().open(chosen);
    } catch (cause) {
      const fault = `A drawing process could not start on ${chosen.description}, which worked before`;
      throw new JobError(`${fault}: ${messageOf(cause)}. Run the command again.`, { cause });
    }
  }

  async function performNow(production: Production, task: Task, hooks: TaskHooks): Promise<Uint8Array | undefined> {
    const signal = AbortSignal.any([closing.signal, ...(hooks.signal ? [hooks.signal] : [])]);
    signal.throwIfAborted();
    const chosen = await backend();
    const drawer = idle.pop() ?? (await another(chosen));
    try {
      const result = await drawer.perform(production, task, { ...hooks, signal });
      idle.push(drawer);
      return result;
    } catch (error) {
      // After a failure its context cannot be trusted.
      await drawer.stop();
      throw error;
    }
  }

  function perform(production: Production, task: Task, hooks: TaskHooks): Promise<Uint8Array | undefined> {
    const result = limit(performNow, production, task, hooks);
    underWay.add(result);
    return result.finally(() => underWay.delete(result));
  }

  return {
    capacity: jobs,
    backend,
    warmUp: () => void backend().catch(() => {}),
    identity: async () => (await backend()).name,
    makeSegment: async ({ production, segment }, path, hooks) =>
      void (await perform(production, { kind: 'segment', segment, path }, hooks)),
    drawStill: async (production, seconds, hooks = {}) =>
      (await perform(production, { kind: 'still', seconds }, hooks)) as Uint8Array,
    async close() {
      closing.abort();
      await Promise.allSettled([found, ...underWay]);
      await Promise.all(idle.splice(0).map((drawer) => drawer.stop()));
      await (await found?.catch(() => undefined))?.stop?.();
    },
  };
}

/** Runs `work` with a maker and closes it afterwards, whatever happens. */
export async function using<Maker extends SegmentMaker, T>(
  maker: Maker,
  work: (maker: Maker) => Promise<T>,
): Promise<T> {
  try {
    return await work(maker);
  } finally {
    await maker.close();
  }
}
