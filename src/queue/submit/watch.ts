import { SetupError } from '../../errors.js';
import type { RunOptions } from '../../jobs/options.js';
import type { Kind, Link } from '../link.js';
import { type Member, readRoster } from '../roster.js';
import { anyOf, repeat, until } from '../waiting.js';

/** Keeps an eye on Redis and on the workers that can take this machine's jobs. */
export interface Watch {
  workers(): Member[];
  /** Aborts, with a SetupError, when Redis or the last worker has been away for too long. */
  lost: AbortSignal;
  stop(): void;
}

const LOOK_EVERY_MILLISECONDS = 1000;
/** Time for workers that were started together with the submitter. */
const FIRST_PATIENCE_SECONDS = 10;
/** Time for a restart. */
const PATIENCE_SECONDS = 60;
/** A look that takes longer than this has found Redis away. */
const SLOW_LOOKS = 10;

function differences(ours: Kind, theirs: Kind): (keyof Kind)[] {
  return (Object.keys(ours) as (keyof Kind)[]).filter((key) => ours[key] !== theirs[key]);
}

function whyNoWorker({ shown, kind }: Link, [other]: Member[]): string {
  if (!other) return `No worker is connected to ${shown}. Start one with \`swagmusic worker --redis URL\`.`;
  const keys = differences(kind, other.kind);
  const [theirs, ours] = [other.kind, kind].map((side) => keys.map((key) => side[key]).join(', '));
  return `No worker on ${shown} can take these jobs: one has ${theirs}, and this machine has ${ours}. Make them the same.`;
}

/** Resolves once there is a worker. */
export async function watchWorkers(link: Link, { signal, onNote }: RunOptions): Promise<Watch> {
  const lost = new AbortController();
  const found = new AbortController();
  let everyone = await until(readRoster(link.redis), anyOf(signal));
  // Counted in looks, so that a laptop's sleep or a long computation here is not blamed on others.
  let [unansweredLooks, troubledLooks] = [0, 0];
  const workers = (): Member[] => everyone.filter(({ kind }) => differences(link.kind, kind).length === 0);

  function judge(): void {
    const isAway = link.redis.status !== 'ready' || ++unansweredLooks > SLOW_LOOKS;
    if (!isAway && workers().length > 0) {
      troubledLooks = 0;
      found.abort();
      return;
    }
    const trouble = isAway ? `Redis at ${link.shown} no longer answers.` : whyNoWorker(link, everyone);
    const patience = found.signal.aborted ? PATIENCE_SECONDS : FIRST_PATIENCE_SECONDS;
    if (troubledLooks++ === 0) onNote?.(`${trouble} Waiting up to ${patience} s.`);
    if (troubledLooks * LOOK_EVERY_MILLISECONDS > patience * 1000) lost.abort(new SetupError(trouble));
  }

  const judging = setInterval(judge, LOOK_EVERY_MILLISECONDS);
  const stopLooking = repeat(LOOK_EVERY_MILLISECONDS, async () => {
    everyone = await readRoster(link.redis);
    unansweredLooks = 0;
  });
  const stop = (): void => {
    clearInterval(judging);
    stopLooking();
  };
  try {
    const first = new Promise((done) => found.signal.addEventListener('abort', done));
    judge();
    await until(first, anyOf(signal, lost.signal));
    return { workers, lost: lost.signal, stop };
  } catch (error) {
    stop();
    throw error;
  }
}
