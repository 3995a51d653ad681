import { createMonoMixer } from './mono-mix.js';

/** Blocks have a fixed size, so that the result does not depend on how the pipe happens to deliver its bytes. */
const BLOCK_SAMPLES = 4800;

/** Reads the untagged floating-point WAV that ffmpeg streams, and gives its number of channels. */
export async function readWavAsMono(
  stream: AsyncIterable<Buffer>,
  onSamples: (samples: Float32Array) => void,
): Promise<number> {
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
