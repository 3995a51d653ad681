import { InputError } from '../../errors.js';

export interface DownloadLimits {
  maxBytes: number;
  /** How long the server may say nothing. */
  idleSeconds: number;
  totalSeconds: number;
}

export const DOWNLOAD_LIMITS: DownloadLimits = { maxBytes: 4 * 2 ** 30, idleSeconds: 30, totalSeconds: 3600 };

export interface DownloadOptions {
  signal?: AbortSignal;
  onNote?: (note: string) => void;
  /** Told how a download is going. `totalBytes` is missing where the server does not say. */
  onDownload?: (progress: { receivedBytes: number; totalBytes?: number }) => void;
}

/** What a download says about the song. */
export interface Credits {
  name: string;
  title?: string;
  artist?: string;
}

export function isLink(text: string): boolean {
  return /^https?:\/\//i.test(text);
}

export function hasScheme(text: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(text);
}

/** A path as it is, and a link without the user, password and query, where credentials live. Use it in all output. */
export function withoutCredentials(pathOrUrl: string): string {
  if (!hasScheme(pathOrUrl)) return pathOrUrl;
  if (!URL.canParse(pathOrUrl)) return pathOrUrl.replace(/\/\/.*/s, '//...');
  const { protocol, host, pathname } = new URL(pathOrUrl);
  return `${protocol}//${host}${pathname}`;
}

export function cannotDownload(url: URL, reason: string): InputError {
  return new InputError(`Cannot download ${withoutCredentials(url.href)}: ${reason}.`);
}

export function overSize({ maxBytes }: DownloadLimits): string {
  return `it is over the limit of ${Math.round(maxBytes / 2 ** 20)} MB`;
}

export function overTime({ totalSeconds }: DownloadLimits): string {
  return `it took longer than the limit of ${totalSeconds} s`;
}

/** Text from a stranger as a file stem that is safe on every system. */
export function safeStem(text: string): string {
  const plain = text.replace(/[\p{Cc}\p{Cs}<>:"/\\|?*%\s]+/gu, ' ').replace(/^[ .-]+/, '');
  const stem = [...plain]
    .slice(0, 56)
    .join('')
    .replace(/[ .]+$/, '');
  return /^(con|prn|aux|nul|com\d|lpt\d)?(\.|$)/i.test(stem) ? `audio ${stem}`.trim() : stem;
}
