import { pipeline } from 'node:stream/promises';
import { type Endpoint, fileUrl, startFfmpeg } from './run.js';

export const SOUND_RATE = 48_000;
/** Two channels of 32-bit floats. */
export const BYTES_PER_SAMPLE = 8;

export interface SoundSource {
  sourcePath: string;
  /** At its start. */
  channelCount: number;
}

/** Passes on what it is given, changed or in part. Each block holds whole samples. */
export type SoundEdit = (blocks: AsyncIterable<Buffer>) => AsyncIterable<Uint8Array>;

function toStereo(channelCount: number): string {
  // ffmpeg's own upmix is 3 dB down. A lone channel may be called the left one, and `<` then scales it up to the right.
  const [layouts, right] = channelCount === 1 ? ['mono|FL|stereo', '<FR+FC+0.0001*FL'] : ['mono|stereo', '=FR+FC'];
  return [
    `aresample=${SOUND_RATE}:rematrix_maxval=1`,
    `aformat=sample_fmts=fltp:sample_rates=${SOUND_RATE}:channel_layouts=${layouts}`,
    `pan=stereo|FL=FL+FC|FR${right}`,
  ].join(',');
}

/**
 * Decodes a file's first audio stream to stereo, edits it, and encodes the result. One ffmpeg cannot do it all: where the
 * rate or the channels change, as in joined or damaged files, it restarts its filters, and their count of samples.
 */
export async function recodeSound(
  { sourcePath, channelCount }: SoundSource,
  edit: SoundEdit,
  output: Endpoint,
  signal?: AbortSignal,
): Promise<void> {
  const raw = ['-f', 'f32le', '-ar', `${SOUND_RATE}`, '-ac', '2'];
  const decoding = ['-map', '0:a:0', '-af', toStereo(channelCount), '-max_error_rate', '1', '-flush_packets', '0'];
  const decoder = await startFfmpeg({
    inputs: [{ url: fileUrl(sourcePath), options: ['-protocol_whitelist', 'file'] }],
    output: { url: 'pipe:1', options: [...decoding, ...raw] },
    signal,
  });
  let failure: unknown;
  async function* blocks(): AsyncGenerator<Buffer> {
    let rest = Buffer.alloc(0);
    for await (const chunk of decoder.stdout) {
      const bytes = Buffer.concat([rest, chunk]);
      const whole = bytes.length - (bytes.length % BYTES_PER_SAMPLE);
      rest = bytes.subarray(whole);
      yield bytes.subarray(0, whole);
    }
    await decoder.done.catch((error) => (failure = error));
  }
  try {
    const encoder = await startFfmpeg({ inputs: [{ url: 'pipe:0', options: raw }], output, signal });
    // A broken pipe means that the encoder has died, and its `done` says why.
    await pipeline(edit(blocks()), encoder.stdin).catch(() => {});
    await encoder.done.catch((error) => (failure ??= error));
    if (failure) throw failure;
  } finally {
    decoder.kill();
    decoder.stdout.destroy();
    await decoder.done.catch(() => {});
  }
}
