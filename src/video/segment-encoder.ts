import { JobError } from '../errors.js';
import { type Endpoint, startFfmpeg } from '../ffmpeg/run.js';
import { type Encoding, frameInput } from './encoding.js';

/**
 * Pipes frames, in `pipedFormat(encoding)`, to an ffmpeg of their own, and gives what it printed. A frame is asked
 * for only once the last has been taken, so memory is bounded and the caller may reuse one buffer.
 */
export async function encodeFrames(
  frames: Iterable<Uint8Array>,
  encoding: Encoding,
  output: Endpoint,
  signal?: AbortSignal,
): Promise<string> {
  const png = encoding.transport === 'png' ? await import('./png.js') : undefined;
  const ffmpeg = await startFfmpeg({ inputs: [frameInput(encoding)], output, signal });
  let printed = '';
  ffmpeg.stdout.on('data', (text) => (printed += text)).resume();
  try {
    for (const data of frames) {
      const bytes = png ? png.encodePng({ ...encoding, data }, 'stored') : data;
      if (await new Promise((taken) => ffmpeg.stdin.write(bytes, taken))) {
        await ffmpeg.done;
        throw new JobError('ffmpeg stopped before it had read every frame.');
      }
    }
    ffmpeg.stdin.end();
    await ffmpeg.done;
    return printed;
  } finally {
    ffmpeg.kill();
    await ffmpeg.done.catch(() => {});
  }
}
