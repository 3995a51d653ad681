import { type Endpoint, fileUrl, runFfmpeg } from '../ffmpeg/run.js';
import { checkAudioFile, explainFailure, MAX_AUDIO_SECONDS, noSound, tooLong } from './refusals.js';

/** The options that pick the first audio stream, as the muxer does, and leave tags and chapters behind. */
export const FIRST_AUDIO_STREAM = ['-map', '0:a:0', '-map_metadata', '-1', '-map_chapters', '-1'];

/** An audio file as ffmpeg's input. Nothing in the file can make ffmpeg open a network address. */
export function audioInput(path: string): Endpoint {
  return { url: fileUrl(path), options: ['-v', 'level+info', '-protocol_whitelist', 'file'] };
}

function clockSeconds([, hours, minutes, seconds]: RegExpMatchArray): number {
  return Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
}

/** The container's own estimate of its length, from ffmpeg's log. */
export function loggedDuration(log: string): number | undefined {
  const match = /^\[info\] {3}Duration: (\d+):(\d\d):(\d\d\.\d+)/m.exec(log);
  return match ? clockSeconds(match) : undefined;
}

function readAudio(path: string, options: string[], signal?: AbortSignal): Promise<string> {
  const output = { url: 'pipe:1', options: [...FIRST_AUDIO_STREAM, ...options, '-f', 'null'] };
  return runFfmpeg({ inputs: [audioInput(path)], output, signal }).catch((error) => {
    throw explainFailure(path, error);
  });
}

/** Walks through the packets without decoding them, up to just past the limit. */
async function countSeconds(path: string, signal?: AbortSignal): Promise<number> {
  const log = await readAudio(path, ['-c', 'copy', '-t', `${MAX_AUDIO_SECONDS + 10}`], signal);
  const last = [...log.matchAll(/ time=(\d+):(\d\d):(\d\d\.\d+)/g)].at(-1);
  return last ? clockSeconds(last) : 0;
}

/** Checks an audio file as `listen` would, and estimates its length, at the cost of one start of ffmpeg. */
export async function probeAudio(path: string, signal?: AbortSignal): Promise<{ durationSeconds: number }> {
  await checkAudioFile(path);
  const log = await readAudio(path, ['-t', '0.5'], signal);
  if (/Output file is empty/.test(log)) throw noSound(path);
  const estimate = loggedDuration(log);
  // A guess from the first packets' bit rate can be ten times too long: never refuse on that alone.
  const doubtful = estimate === undefined || (estimate > MAX_AUDIO_SECONDS && /Estimating duration/.test(log));
  const durationSeconds = doubtful ? await countSeconds(path, signal) : estimate;
  if (durationSeconds > MAX_AUDIO_SECONDS + 1) throw tooLong(path);
  return { durationSeconds };
}
