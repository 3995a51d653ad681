import { open } from 'node:fs/promises';
import { posix } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { errorCode } from '../../system/file-errors.js';
import { packageVersion } from '../../system/package-files.js';
import { type Credits, cannotDownload, type DownloadLimits, type DownloadOptions, overSize, overTime } from './link.js';

const PAGE_START = /^\s*(<|#EXTM3U)/;
const NETWORK_FAULTS: Record<string, string> = {
  ENOTFOUND: 'no such host',
  EAI_AGAIN: 'the host could not be looked up. Check the network',
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection broke off',
  UND_ERR_SOCKET: 'the connection broke off',
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: 'the connection broke off',
  UND_ERR_CONNECT_TIMEOUT: 'the server did not answer',
};

function request(url: URL, signal: AbortSignal): Promise<Response> {
  const headers = new Headers({ 'user-agent': `swagmusic/${packageVersion()}`, 'accept-encoding': 'identity' });
  // As a header, which fetch drops on a redirect to another site.
  const login = `${percentDecode(url.username)}:${percentDecode(url.password)}`;
  if (login !== ':') headers.set('authorization', `Basic ${Buffer.from(login).toString('base64')}`);
  return fetch(url.origin + url.pathname + url.search, { headers, signal });
}

function nameOf(url: URL, headers: Headers): string {
  const disposition = headers.get('content-disposition') ?? '';
  const offered = /filename\*=utf-8''([^;]+)/i.exec(disposition) ?? /filename="?([^";]+)/i.exec(disposition);
  return posix.parse(percentDecode(offered?.[1] ?? url.pathname)).name;
}

function networkFault(error: TypeError): string {
  const code = errorCode(error.cause);
  const words = error.cause instanceof Error ? error.cause.message : '';
  // Other messages may quote an address, credentials and all.
  return (
    NETWORK_FAULTS[code ?? ''] ?? (/^[\w ,-]+$/.test(words) ? words : `the request failed (${code ?? 'no answer'})`)
  );
}

/** Saves a link's whole body to `path`, unless it turns out to be a page. */
export async function downloadFile(
  url: URL,
  path: string,
  { signal, onDownload }: DownloadOptions,
  limits: DownloadLimits,
): Promise<Credits | 'page'> {
  const stopper = new AbortController();
  const stopAfter = (seconds: number, reason: string): NodeJS.Timeout =>
    setTimeout(() => stopper.abort(cannotDownload(url, reason)), seconds * 1000);
  const stop = (): void => stopper.abort(signal?.reason);
  signal?.throwIfAborted();
  const file = await open(path, 'w');
  const idle = stopAfter(limits.idleSeconds, `the server sent nothing for ${limits.idleSeconds} s`);
  const deadline = stopAfter(limits.totalSeconds, overTime(limits));
  signal?.addEventListener('abort', stop);
  try {
    const { status, headers, body } = await request(url, stopper.signal);
    if (status !== 200 || !body) throw cannotDownload(url, `the server answered with HTTP status ${status}`);
    if (headers.has('icy-name') || headers.has('icy-br')) throw cannotDownload(url, 'it is a live stream, with no end');
    const totalBytes = Number(headers.get('content-length')) || undefined;
    if ((totalBytes ?? 0) > limits.maxBytes) throw cannotDownload(url, overSize(limits));
    let receivedBytes = 0;
    for await (const chunk of body as unknown as AsyncIterable<Uint8Array>) {
      idle.refresh();
      if (receivedBytes === 0 && PAGE_START.test(new TextDecoder().decode(chunk.subarray(0, 4096)))) return 'page';
      receivedBytes += chunk.length;
      if (receivedBytes > limits.maxBytes) throw cannotDownload(url, overSize(limits));
      await file.writeFile(chunk);
      onDownload?.({ receivedBytes, totalBytes });
    }
    return { name: nameOf(url, headers) };
  } catch (error) {
    stopper.signal.throwIfAborted();
    throw error instanceof TypeError && error.cause ? cannotDownload(url, networkFault(error)) : error;
  } finally {
    clearTimeout(idle);
    clearTimeout(deadline);
    signal?.removeEventListener('abort', stop);
    stopper.abort();
    await file.close();
  }
}
