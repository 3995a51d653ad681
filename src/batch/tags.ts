import { stat } from 'node:fs/promises';
import { parse } from 'node:path';
import { isUrl, percentDecoded } from './lists/entry-paths.js';

export interface Tags {
  title?: string;
  artist?: string;
  album?: string;
  trackNumber?: number;
  /** Good enough to share out work. Missing for a link. */
  seconds?: number;
}

/** A 192 kbit/s file, for one whose header gives no length. */
const TYPICAL_BYTES_PER_SECOND = 24_000;

/** The file's name without its extension. Of a link's query, where credentials live, only a video's `v` is used. */
export function stemOf(audio: string): string {
  if (!isUrl(audio)) return parse(audio).name;
  if (!URL.canParse(audio)) return 'link';
  const { pathname, hostname, searchParams } = new URL(audio);
  return (pathname === '/watch' && searchParams.get('v')) || percentDecoded(parse(pathname).name) || hostname;
}

/** Uses neither ffmpeg nor the network, so that every machine reads the same. A broken file has no tags. */
export async function readTags(audio: string): Promise<Tags> {
  if (isUrl(audio)) return {};
  const stats = await stat(audio).catch(() => undefined);
  if (!stats?.isFile()) return { seconds: 0 };
  const { parseFile } = await import('music-metadata');
  const { common, format } = (await parseFile(audio, { skipCovers: true }).catch(() => undefined)) ?? {};
  const stated = format?.duration ?? 0;
  return {
    title: common?.title?.trim() || undefined,
    artist: common?.artist?.trim() || undefined,
    album: common?.album?.trim() || undefined,
    trackNumber: common?.track.no ?? undefined,
    seconds: stated > 0 && Number.isFinite(stated) ? stated : stats.size / TYPICAL_BYTES_PER_SECOND,
  };
}
