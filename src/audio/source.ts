import { readFile, rename, rm } from 'node:fs/promises';
import { parse } from 'node:path';
import { InputError, JobError, messageOf } from '../errors.js';
import { cacheFolder, hashFile, hashOf, markUsed, trimCache } from '../system/cache.js';
import { checkOutput, writeWhole, writeWholeFile } from '../system/output-file.js';
import { downloadFile } from './links/http.js';
import {
  type Credits,
  DOWNLOAD_LIMITS,
  type DownloadLimits,
  type DownloadOptions,
  hasScheme,
  isLink,
  safeStem,
  withoutCredentials,
} from './links/link.js';
import { downloadPage } from './links/yt-dlp.js';
import { probeAudio } from './probe.js';
import { cannotUse } from './refusals.js';

export { isLink, withoutCredentials };

export type LocateOptions = DownloadOptions;

export interface LocatedAudio extends Credits {
  /** A local file. `name` is a stem for output files: no folder, no extension. */
  path: string;
  coverPath?: string;
}

/** Written last, so that a download without one is never used. The link itself is not kept: it may hold credentials. */
interface Receipt {
  credits: Credits;
  audioHash: string;
  coverHash?: string;
}

type Entry = Record<'audio' | 'cover' | 'receipt', string>;

async function findWhole(entry: Entry, signal?: AbortSignal): Promise<Receipt | undefined> {
  try {
    const receipt: Receipt = JSON.parse(await readFile(entry.receipt, 'utf8'));
    const isCoverWhole = !receipt.coverHash || receipt.coverHash === (await hashFile(entry.cover, signal));
    const isWhole = isCoverWhole && receipt.audioHash === (await hashFile(entry.audio, signal));
    return isWhole && receipt.credits.name ? receipt : undefined;
  } catch {
    return undefined;
  }
}

async function download(url: URL, entry: Entry, options: LocateOptions, limits: DownloadLimits): Promise<Receipt> {
  await checkOutput(entry.audio, { force: true }).catch((cause) => {
    throw new JobError(`${messageOf(cause)}\nDownloads go to the cache. Set SWAGMUSIC_CACHE_DIR to move it.`, {
      cause,
    });
  });
  const receipt: Receipt = { credits: { name: '' }, audioHash: '' };
  await writeWhole(entry.audio, async (partial) => {
    const fetched = await downloadFile(url, partial, options, limits);
    const folder = `${partial}.page`;
    try {
      if (fetched === 'page') {
        const { credits, audioPath, coverPath } = await downloadPage(url, folder, options, limits);
        await rename(audioPath, partial);
        if (coverPath) await rename(coverPath, entry.cover);
        Object.assign(receipt, { credits, coverHash: coverPath && (await hashFile(entry.cover)) });
      } else receipt.credits = fetched;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
    // What is not audio is not kept, so that a server's passing fault is not remembered.
    await probeAudio(partial, options.signal).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.message.replace(partial, () => withoutCredentials(url.href)));
    });
    receipt.audioHash = await hashFile(partial, options.signal);
  });
  receipt.credits.name = safeStem(receipt.credits.name);
  await writeWholeFile(entry.receipt, JSON.stringify(receipt));
  await trimCache(entry.audio);
  return receipt;
}

/** Gives a path as it is. Downloads a link to the cache, once. */
export async function locateAudio(
  pathOrUrl: string,
  options: LocateOptions = {},
  limits = DOWNLOAD_LIMITS,
): Promise<LocatedAudio> {
  if (typeof pathOrUrl !== 'string' || pathOrUrl === '') {
    throw new InputError('Give the path of an audio file, or a link to one.');
  }
  if (!hasScheme(pathOrUrl)) return { path: pathOrUrl, name: parse(pathOrUrl).name };
  if (!isLink(pathOrUrl) || !URL.canParse(pathOrUrl)) {
    throw cannotUse(withoutCredentials(pathOrUrl), 'it is not a valid http or https link');
  }
  const url = new URL(pathOrUrl);
  url.hash = '';
  const stem = cacheFolder('downloads', hashOf(url.href));
  const entry = { audio: `${stem}-audio`, cover: `${stem}-cover`, receipt: `${stem}-receipt` };
  const receipt = (await findWhole(entry, options.signal)) ?? (await download(url, entry, options, limits));
  await Promise.all(Object.values(entry).map(markUsed));
  return { ...receipt.credits, path: entry.audio, coverPath: receipt.coverHash && entry.cover };
}
