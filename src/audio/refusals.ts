import { open, stat } from 'node:fs/promises';
import { InputError } from '../errors.js';
import { FfmpegError } from '../ffmpeg/run.js';
import { explainFileError } from '../system/file-errors.js';

export const MAX_AUDIO_SECONDS = 12 * 3600;

const PLAYLIST = 'it is a playlist, not audio. Name one track, or use `swagmusic batch`';

/** How things that are not audio begin. Playlists are here because ffmpeg would follow them to other files. */
const IMPOSTORS: readonly [start: RegExp, reason: string][] = [
  [/^\s*<(!doctype html|html|head|body)/i, 'it is a web page, not audio. Download the song itself'],
  [/^\s*(#EXTM3U|\[playlist\]|ffconcat )/i, PLAYLIST],
  [/^\s*<(\?xml|MPD)/i, 'it is XML text, not audio'],
  [/^version https:\/\/git-lfs/, 'it is a Git LFS pointer, not audio. Run `git lfs pull`'],
  [/^MThd/, 'it is a MIDI file, which holds notes and no sound. Export it as WAV or MP3'],
];

/** What ffmpeg's log says, from 5.1 to 9.0, and what that means. */
const FAILURES: readonly [log: RegExp, reason: string][] = [
  [/moov atom not found/, 'it is cut off before its index. Copy or export it again'],
  [/Input #0, (image2|\w+_pipe|gif|apng),/, 'it is a picture, not audio'],
  [/matches no streams/, 'it has no audio stream'],
  [/Decoder .*not found|no decoder found/i, 'this ffmpeg has no decoder for its codec. Export it as WAV, FLAC or MP3'],
];

export function cannotUse(path: string, reason: string, cause?: unknown): InputError {
  return new InputError(`Cannot use the audio ${path}: ${reason}.`, { cause });
}

export function tooLong(path: string): InputError {
  return cannotUse(path, `it is longer than the limit of ${MAX_AUDIO_SECONDS / 3600} hours. Split it`);
}

export function noSound(path: string): InputError {
  return cannotUse(path, 'it holds no samples that can be decoded. It is empty, damaged or too short');
}

/** The error for a line of ffmpeg's log that shows it has taken the file for a list of other files. */
export function playlistIn(path: string, line: string): InputError | undefined {
  return /^\[info\] Input #0, (hls|concat|dash|imf),/.test(line) ? cannotUse(path, PLAYLIST) : undefined;
}

/** Refuses what can be told from the file's first bytes, without starting ffmpeg. Gives the file's size. */
export async function checkAudioFile(path: string): Promise<number> {
  const unreadable = (cause: unknown): never => {
    throw cannotUse(path, explainFileError(cause), cause);
  };
  // Asked before opening, which would wait for ever on a named pipe.
  const stats = await stat(path).catch(unreadable);
  if (!stats.isFile()) throw cannotUse(path, stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
  if (stats.size === 0) throw cannotUse(path, 'the file is empty');
  const file = await open(path).catch(unreadable);
  const { buffer } = await file
    .read(Buffer.alloc(256))
    .catch(unreadable)
    .finally(() => file.close());
  const start = new TextDecoder().decode(buffer);
  const reason = IMPOSTORS.find(([pattern]) => pattern.test(start))?.[1];
  if (reason) throw cannotUse(path, reason);
  return stats.size;
}

/** Blames the file when ffmpeg gave up on it. An ffmpeg that was killed or never ran is not the file's fault. */
export function explainFailure(path: string, error: unknown): unknown {
  if (!(error instanceof FfmpegError) || !/\[(error|fatal)\]/.test(error.log)) return error;
  if (/^ffmpeg was killed/.test(error.message)) return error;
  const reason = FAILURES.find(([pattern]) => pattern.test(error.log))?.[1];
  return cannotUse(path, reason ?? 'it is damaged, or in no audio format that ffmpeg knows', error);
}
