import { startFfmpeg } from '../ffmpeg/run.js';
import { ANALYSIS_RATE } from './beats/beat-tracker.js';
import { audioInput, FIRST_AUDIO_STREAM, loggedDuration, probeAudio } from './probe.js';
import { explainFailure, MAX_AUDIO_SECONDS, noSound, tooLong } from './refusals.js';
import { readWavAsMono } from './wav-stream.js';

/** How ffmpeg 5.1 to 9.0 say that they skipped something. Complaints about tags and cover art do not count. */
const DAMAGE =
  /\[(error|warning)\] .*(while decoding|submitting packet|Decoding error|partial file|CRC mismatch|premature)/;

export interface Decoded {
  sampleCount: number;
  channelCount: number;
  /** Parts of the file could not be decoded, and were left out as a player would. */
  isDamaged: boolean;
}

/** Streams a file's first audio stream to `onSamples` as mono at ANALYSIS_RATE. The array is reused between calls. */
export async function decodeMono(
  path: string,
  onSamples: (samples: Float32Array) => void,
  signal?: AbortSignal,
): Promise<Decoded> {
  const format = ['-ar', `${ANALYSIS_RATE}`, '-c:a', 'pcm_f32le', '-bitexact', '-flush_packets', '0', '-f', 'wav'];
  const stopper = new AbortController();
  let unread = '';
  let isDamaged = false;
  const onLog = (text: string): void => {
    const lines = (unread + text).split('\n');
    unread = lines.pop() ?? '';
    isDamaged ||= lines.some((line) => DAMAGE.test(line));
    // Only audio that claims to be too long pays for a second look.
    const seemsTooLong = lines.some((line) => (loggedDuration(line) ?? 0) > MAX_AUDIO_SECONDS);
    if (seemsTooLong) probeAudio(path, stopper.signal).catch((error) => stopper.abort(error));
  };
  const stop = (): void => stopper.abort(signal?.reason);
  signal?.throwIfAborted();
  const ffmpeg = await startFfmpeg({
    inputs: [audioInput(path)],
    output: { url: 'pipe:1', options: [...FIRST_AUDIO_STREAM, ...format] },
    signal: stopper.signal,
    onLog,
  });
  signal?.addEventListener('abort', stop);
  if (signal?.aborted) stop();
  let sampleCount = 0;
  try {
    const channelCount = await readWavAsMono(ffmpeg.stdout, (samples) => {
      sampleCount += samples.length;
      if (sampleCount > (MAX_AUDIO_SECONDS + 1) * ANALYSIS_RATE) throw tooLong(path);
      onSamples(samples);
    });
    await ffmpeg.done;
    if (sampleCount === 0) throw noSound(path);
    return { sampleCount, channelCount, isDamaged };
  } catch (error) {
    ffmpeg.kill();
    await ffmpeg.done.catch(() => {});
    throw explainFailure(path, error);
  } finally {
    signal?.removeEventListener('abort', stop);
    stopper.abort();
  }
}
