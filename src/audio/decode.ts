import { startFfmpeg } from '../ffmpeg/run.js';
import { ANALYSIS_RATE } from './beats/beat-tracker.js';
import { createMonoMixer } from './mono-mix.js';
import { audioInput, FIRST_AUDIO_STREAM } from './probe.js';
import { explainFailure, MAX_AUDIO_SECONDS, noSound, tooLong } from './refusals.js';

/** Blocks have a fixed size, so that the result does not depend on how the pipe happens to deliver its bytes. */
const BLOCK_SAMPLES = 4800;
const DAMAGE =
  /Error while decoding|Error submitting packet|Decoding error|partial file|CRC mismatch|ended prematurely/;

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
  const ffmpeg = await startFfmpeg({
    inputs: [audioInput(path)],
    output: { url: 'pipe:1', options: [...FIRST_AUDIO_STREAM, ...format] },
    signal,
  });
  let sampleCount = 0;
  try {
    const channelCount = await readWav(ffmpeg.stdout, (samples) => {
      sampleCount += samples.length;
      if (sampleCount > (MAX_AUDIO_SECONDS + 1) * ANALYSIS_RATE) throw tooLong(path);
      onSamples(samples);
    });
    const log = await ffmpeg.done;
    if (sampleCount === 0) throw noSound(path);
    return { sampleCount, channelCount, isDamaged: DAMAGE.test(log) };
  } catch (error) {
    ffmpeg.kill();
    await ffmpeg.done.catch(() => {});
    throw explainFailure(path, error);
  }
}

/** Reads the untagged floating-point WAV that ffmpeg streams, and gives its number of channels. */
async function readWav(stream: AsyncIterable<Buffer>, onSamples: (samples: Float32Array) => void): Promise<number> {
  let header = Buffer.alloc(0);
  let blocks: ReturnType<typeof createBlockReader> | undefined;
  for await (const chunk of stream) {
    if (blocks) blocks.push(chunk);
    else {
      header = Buffer.concat([header, chunk]);
      const samplesAt = header.indexOf('data') + 8;
      if (samplesAt < 8 || samplesAt > header.length) continue;
      blocks = createBlockReader(header.readUInt16LE(22), onSamples);
      blocks.push(header.subarray(samplesAt));
    }
  }
  blocks?.flush();
  return blocks ? header.readUInt16LE(22) : 0;
}

function createBlockReader(
  channelCount: number,
  onSamples: (samples: Float32Array) => void,
): { push(bytes: Buffer): void; flush(): void } {
  const mix = createMonoMixer(channelCount);
  const interleaved = new Float32Array(BLOCK_SAMPLES * channelCount);
  const block = new Uint8Array(interleaved.buffer);
  const mono = new Float32Array(BLOCK_SAMPLES);
  let filled = 0;
  const flush = (): void => {
    const samples = mono.subarray(0, Math.floor(filled / (4 * channelCount)));
    filled = 0;
    mix(interleaved, samples);
    onSamples(samples);
  };
  return {
    push(bytes) {
      for (let used = 0; used < bytes.length; ) {
        const copied = bytes.copy(block, filled, used);
        used += copied;
        filled += copied;
        if (filled === block.length) flush();
      }
    },
    flush,
  };
}
