import { type Endpoint, type FfmpegProcess, fileUrl, startFfmpeg } from '../ffmpeg/run.js';
import { checkAudioFile, explainFailure, MAX_AUDIO_SECONDS, noSound, playlistIn, tooLong } from './refusals.js';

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

/**
 * Starts ffmpeg on a file's first audio stream, the one that the muxer takes too. `done` blames the file where it is
 * at fault. `onLine` hears the log, and may stop the work by calling `refuse`.
 */
export async function readAudio(
  path: string,
  outputOptions: readonly string[],
  signal?: AbortSignal,
  onLine?: (line: string, refuse: (error: unknown) => void) => void,
): Promise<FfmpegProcess> {
  let refusal: unknown;
  let unread = '';
  const refuse = (error: unknown): void => {
    refusal ??= error;
    void started.then(({ kill }) => kill());
  };
  const onLog = (text: string): void => {
    const lines = (unread + text).split('\n');
    unread = lines.pop() ?? '';
    for (const line of lines) {
      const playlist = playlistIn(path, line);
      if (playlist) refuse(playlist);
      onLine?.(line, refuse);
    }
  };
  const options = ['-map', '0:a:0', '-map_metadata', '-1', '-map_chapters', '-1', ...outputOptions];
  const started = startFfmpeg({ inputs: [audioInput(path)], output: { url: 'pipe:1', options }, signal, onLog });
  const ffmpeg = await started;
  const done = ffmpeg.done.then(
    (log) => (refusal ? Promise.reject(refusal) : log),
    (error) => Promise.reject(refusal ?? explainFailure(path, error)),
  );
  // Callers await `done` only after they have used the stream.
  done.catch(() => {});
  return { ...ffmpeg, done };
}

async function logOf(path: string, options: readonly string[], signal?: AbortSignal): Promise<string> {
  return (await readAudio(path, [...options, '-f', 'null'], signal)).done;
}

/** Walks through the packets without decoding them, up to just past the limit. */
async function countSeconds(path: string, signal?: AbortSignal): Promise<number> {
  const log = await logOf(path, ['-c', 'copy', '-t', `${MAX_AUDIO_SECONDS + 10}`], signal);
  const last = [...log.matchAll(/ time=(\d+):(\d\d):(\d\d\.\d+)/g)].at(-1);
  return last ? clockSeconds(last) : 0;
}

/** Checks an audio file as `listen` would, and estimates its length, at the cost of one start of ffmpeg. */
export async function probeAudio(path: string, signal?: AbortSignal): Promise<{ durationSeconds: number }> {
  await checkAudioFile(path);
  const log = await logOf(path, ['-t', '0.5'], signal);
  if (/Output file is empty/.test(log)) throw noSound(path);
  const estimate = loggedDuration(log);
  // A guess from the first packets' bit rate can be ten times too long: never refuse on that alone.
  const doubtful = estimate === undefined || (estimate > MAX_AUDIO_SECONDS && /Estimating duration/.test(log));
  const durationSeconds = doubtful ? await countSeconds(path, signal) : estimate;
  if (durationSeconds > MAX_AUDIO_SECONDS + 1) throw tooLong(path);
  return { durationSeconds };
}
