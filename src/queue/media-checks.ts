// ffmpeg goes by a file's contents, and follows a playlist to other paths. So files that arrive are checked first.
import { open } from 'node:fs/promises';
import { InputError } from '../errors.js';
import { FfmpegError, fileUrl, runFfmpeg } from '../ffmpeg/run.js';

/** Formats that hold their sound themselves. */
const AUDIO_FORMATS =
  'aac,ac3,aiff,ape,asf,au,avi,caf,dsf,eac3,flac,flv,matroska,mov,mp3,mpc,mpc8,ogg,tak,tta,w64,wav,wv';

/** How our own segments and soundtracks begin. No playlist can begin so. */
const PIECE_START = /^(000000..66747970|1a45dfa3|4f676753|664c6143)/;

/** ffmpeg applies the list after it has told the format, and before that format's reader sees the file. */
export async function checkSelfContained(path: string, signal: AbortSignal): Promise<void> {
  await runFfmpeg({
    inputs: [{ url: fileUrl(path), options: ['-protocol_whitelist', 'file', '-format_whitelist', AUDIO_FORMATS] }],
    output: { url: 'pipe:1', options: ['-map', '0:a:0', '-c', 'copy', '-t', '0', '-f', 'null'] },
    signal,
  }).catch((cause) => {
    throw cause instanceof FfmpegError
      ? new InputError('The audio is in no format that workers take.', { cause })
      : cause;
  });
}

export async function checkPiece(path: string): Promise<void> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(8)).finally(() => file.close());
  if (!PIECE_START.test(buffer.toString('hex'))) throw new InputError('A piece from the queue is not video or sound.');
}
