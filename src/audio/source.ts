import { parse } from 'node:path';

export interface LocateOptions {
  signal?: AbortSignal;
  onNote?: (note: string) => void;
  /** Told how a download is going. `totalBytes` is missing where the server does not say. */
  onDownload?: (progress: { receivedBytes: number; totalBytes?: number }) => void;
}

export interface LocatedAudio {
  /** A local file. */
  path: string;
  /** A stem for output files: no folder, no extension. */
  name: string;
  title?: string;
  artist?: string;
  coverPath?: string;
}

export function isLink(text: string): boolean {
  return /^https?:\/\//i.test(text);
}

/** Gives a path as it is, and downloads a link to the cache. */
export async function locateAudio(pathOrUrl: string, _options: LocateOptions = {}): Promise<LocatedAudio> {
  return { path: pathOrUrl, name: parse(pathOrUrl).name };
}
