import { ANALYSIS_RATE } from './beats/beat-tracker.js';
import { loggedDuration, probeAudio, readAudio } from './probe.js';
import { MAX_AUDIO_SECONDS, noSound, tooLong } from './refusals.js';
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
  const secondLook = new AbortController();
  let isDamaged = false;
  const ffmpeg = await readAudio(path, format, signal, (line, refuse) => {
    isDamaged ||= DAMAGE.test(line);
    // Only audio that claims to be too long pays for a second start of ffmpeg.
    if ((loggedDuration(line) ?? 0) > MAX_AUDIO_SECONDS) probeAudio(path, secondLook.signal).catch(refuse);
  });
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
  } finally {
    secondLook.abort();
    ffmpeg.kill();
    await ffmpeg.done.catch(() => {});
  }
}
