import { spawn } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { createInterface } from 'node:readline';
import { SetupError } from '../../errors.js';
import {
  type Credits,
  cannotDownload,
  type DownloadLimits,
  type DownloadOptions,
  overSize,
  overTime,
  withoutCredentials,
} from './link.js';

const FIELDS = ['track', 'title', 'artist', 'creator', 'uploader', 'playlist_count'] as const;

type Details = Partial<Record<(typeof FIELDS)[number], unknown>>;

function argumentsFor(folder: string, limits: DownloadLimits): string[] {
  return [
    ...['--ignore-config', '--no-cache-dir', '--no-warnings', '--no-mtime', '--no-playlist', '--playlist-items', '1'],
    ...['--format', 'bestaudio/best', '--match-filter', '!is_live', '--abort-on-unavailable-fragments'],
    ...['--socket-timeout', `${limits.idleSeconds}`, '--retries', '2', '--fragment-retries', '2'],
    ...['--paths', `home:${folder}`, '--output', 'audio.%(ext)s', '--output', 'thumbnail:cover.%(ext)s'],
    ...['--write-thumbnail', '--no-simulate', '--print', `after_move:details %(.{${FIELDS}})j`],
    ...['--progress', '--newline', '--progress-template'],
    'download:bytes %(progress.downloaded_bytes)s %(progress.total_bytes)s',
    ...(process.env.FFMPEG_PATH ? ['--ffmpeg-location', process.env.FFMPEG_PATH] : []),
    // The link goes in on standard input, where other users of the machine cannot see it.
    ...['--batch-file', '-'],
  ];
}

/** Takes a link's credentials out of what yt-dlp says. */
function scrub(text: string, url: URL): string {
  const secrets = [url.search, url.password].flatMap((secret) => [secret, percentDecode(secret)]);
  return secrets
    .filter(Boolean)
    .reduce((rest, secret) => rest.replaceAll(secret, ''), text.replace(/https?:\/\/\S+/gi, withoutCredentials));
}

function missing(url: URL, cause: unknown): SetupError {
  const fix = process.env.YT_DLP_PATH
    ? 'Correct or unset YT_DLP_PATH.'
    : 'Install it (`pipx install yt-dlp`, `brew install yt-dlp` or `winget install yt-dlp`), or link to the audio file itself.';
  return new SetupError(`${withoutCredentials(url.href)} is a page, and finding its audio takes yt-dlp.\n${fix}`, {
    cause,
  });
}

function run(
  url: URL,
  folder: string,
  { signal, onDownload }: DownloadOptions,
  limits: DownloadLimits,
): Promise<Details> {
  signal?.throwIfAborted();
  const child = spawn(process.env.YT_DLP_PATH || 'yt-dlp', argumentsFor(folder, limits));
  let details: Details | undefined;
  let complaint = 'it found nothing to download, or only a live stream';
  let stopReason: unknown;
  const stop = (reason: unknown): void => {
    stopReason ??= reason;
    // Interrupted, it also stops any ffmpeg that it has started.
    child.kill('SIGINT');
    setTimeout(() => child.kill('SIGKILL'), 2000).unref();
  };
  const interrupt = (): void => stop(signal?.reason);
  const deadline = setTimeout(() => stop(cannotDownload(url, overTime(limits))), limits.totalSeconds * 1000);
  signal?.addEventListener('abort', interrupt);
  const readLine = (line: string): void => {
    if (line.startsWith('details {')) details = JSON.parse(line.slice('details'.length));
    if (line.startsWith('ERROR:')) complaint = line.replace(/^ERROR:\s*(\[[^\]]*\] (.*?: )?)?/, '');
    if (!line.startsWith('bytes ') || stopReason) return;
    const [, receivedBytes, totalBytes] = line.split(' ').map((word) => Number(word) || 0);
    if (Math.max(receivedBytes, totalBytes) > limits.maxBytes) stop(cannotDownload(url, overSize(limits)));
    else onDownload?.({ receivedBytes, totalBytes: totalBytes || undefined });
  };
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', readLine);
  child.stdin.on('error', () => {}).end(`${url.href}\n`);
  return new Promise<Details>((succeed, fail) => {
    child.on('error', (error) => fail(missing(url, error)));
    child.on('close', (status) => {
      if (details && status === 0 && !stopReason) return succeed(details);
      const said = scrub(complaint, url).replace(/(;? please report| \(caused by).*|\.$/i, '');
      fail(stopReason ?? cannotDownload(url, `yt-dlp says "${said.slice(0, 200)}". A newer yt-dlp may know the site`));
    });
  }).finally(() => {
    clearTimeout(deadline);
    signal?.removeEventListener('abort', interrupt);
  });
}

/** Has yt-dlp save a page's audio and artwork in `folder`. */
export async function downloadPage(
  url: URL,
  folder: string,
  options: DownloadOptions,
  limits: DownloadLimits,
): Promise<{ credits: Credits; audioPath: string; coverPath?: string }> {
  const details = await run(url, folder, options, limits);
  const firstText = (...values: unknown[]): string | undefined =>
    values.flatMap((value) => (typeof value === 'string' && value.trim() ? scrub(value.trim(), url) : []))[0];
  const title = firstText(details.track, details.title);
  const artist = firstText(details.artist, details.creator, details.uploader);
  if (Number(details.playlist_count) > 1)
    options.onNote?.(`${withoutCredentials(url.href)} has several tracks. Using the first.`);
  const names = await readdir(folder);
  const [audioPath, coverPath] = ['audio.', 'cover.'].map((start) => {
    const name = names.find((candidate) => candidate.startsWith(start));
    return name && join(folder, name);
  });
  if (!audioPath) throw cannotDownload(url, 'yt-dlp saved no audio');
  return { credits: { name: [artist, title].filter(Boolean).join(' - '), title, artist }, audioPath, coverPath };
}
