import { existsSync } from 'node:fs';
import { appendFile, mkdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { JobError } from '../errors.js';
import { errorCode, explainFileError } from '../system/file-errors.js';
import { writeWholeFile } from '../system/output-file.js';
import { type Entry, JOURNAL_NAME, MANIFEST_NAME, MANIFEST_VERSION, readManifest } from './manifest.js';

/** Keeps a folder's manifest. Several runs, such as shards, may do so at once. */
export interface Ledger {
  /** Once this resolves, the entries survive a kill. */
  record(entries: readonly Entry[]): Promise<void>;
  /** Brings the manifest up to date, and hands all its entries to `publish` while no other run can change them. */
  close(publish: (entries: Entry[]) => Promise<void>): Promise<void>;
}

const LOCK_NAME = '.manifest-lock';
/** Far longer than the largest manifest takes to write, so an older lock is a killed run's. */
const STALE_LOCK_MILLISECONDS = 20_000;
/** The manifest is rewritten whenever the journal has this share of its entries, so all writing stays linear. */
const JOURNAL_SHARE = 0.05;

async function whileLocked(folder: string, work: () => Promise<void>): Promise<void> {
  const lock = join(folder, LOCK_NAME);
  const release = (): Promise<void> => rm(lock, { recursive: true, force: true });
  const isTaken = (error: unknown): boolean | Promise<never> => errorCode(error) === 'EEXIST' || Promise.reject(error);
  while (await mkdir(lock).catch(isTaken)) {
    const stats = await stat(lock).catch(() => undefined);
    if (stats && Math.abs(Date.now() - stats.mtimeMs) > STALE_LOCK_MILLISECONDS) await release();
    else await setTimeout(20);
  }
  await work().finally(release);
}

/** `listed` is every output of the whole list, in order, whichever shard it belongs to. */
export function openLedger(folder: string, listed: readonly string[], force?: boolean): Ledger {
  const ranks = new Map(listed.map((output, rank) => [output, rank]));
  const rankOf = ({ output }: Entry): number => ranks.get(output) ?? ranks.size;
  const inTurn = pLimit(1);
  let [manifestCount, journalCount] = [0, 0];

  function exclusively(work: () => Promise<void>): Promise<void> {
    return inTurn(whileLocked, folder, work).catch((cause) => {
      if (!(cause as NodeJS.ErrnoException).syscall) throw cause;
      throw new JobError(`Cannot write ${join(folder, MANIFEST_NAME)}: ${explainFileError(cause)}.`, { cause });
    });
  }

  async function rewrite(keep: (entry: Entry) => boolean): Promise<Entry[]> {
    const entries = await readManifest(folder, { force });
    const tracks = [...entries.values()].filter(keep).sort((a, b) => rankOf(a) - rankOf(b));
    const text = JSON.stringify({ version: MANIFEST_VERSION, tracks }, null, 2);
    await writeWholeFile(join(folder, MANIFEST_NAME), `${text}\n`);
    await rm(join(folder, JOURNAL_NAME), { force: true });
    [manifestCount, journalCount] = [tracks.length, 0];
    return tracks;
  }

  /** An entry that no list names any more stays for as long as its video does. */
  const isWorthKeeping = ({ output, video }: Entry): boolean =>
    ranks.has(output) || (video !== undefined && existsSync(join(folder, output)));

  return {
    record: (entries) =>
      exclusively(async () => {
        // The line break comes first, to get clear of a line that a kill cut short.
        await appendFile(join(folder, JOURNAL_NAME), entries.map((entry) => `\n${JSON.stringify(entry)}`).join(''));
        journalCount += entries.length;
        if (journalCount >= manifestCount * JOURNAL_SHARE) await rewrite(() => true);
      }),
    close: (publish) => exclusively(async () => publish(await rewrite(isWorthKeeping))),
  };
}
