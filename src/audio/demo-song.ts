import { fileUrl, startFfmpeg } from '../ffmpeg/run.js';
import { smoothstep } from '../maths/scalar.js';
import { writeWhole } from '../system/output-file.js';
import { noiseBuffer, playDrums } from './demo-song-drums.js';
import { barSeconds, DEMO_FORM } from './demo-song-notes.js';
import { playSynths } from './demo-song-synths.js';
import { chain, createOfflineContext, filter, gain } from './web-audio.js';

const SAMPLE_RATE = 44_100;
const FADE_OUT_SECONDS = 2;
const CEILING = 0.93;

async function renderMix(): Promise<AudioBuffer> {
  const context = await createOfflineContext(2, barSeconds(DEMO_FORM.end), SAMPLE_RATE);
  const roomy = gain(context, 1);
  const room = context.createConvolver();
  room.buffer = noiseBuffer(context, 1.2, 0.25);
  chain(roomy, context.destination);
  chain(roomy, filter(context, 'bandpass', 1600, 0.4), room, gain(context, 0.7), context.destination);
  playDrums(context, context.destination, roomy);
  playSynths(context, context.destination, roomy);
  return context.startRendering();
}

/** Rounds off the peaks, fades out and interleaves. */
function master(mix: AudioBuffer): Int16Array {
  const samples = new Int16Array(2 * mix.length);
  for (const channel of [0, 1]) {
    const mixed = mix.getChannelData(channel);
    for (let at = 0; at < mixed.length; at++) {
      const fade = smoothstep(mixed.length, mixed.length - FADE_OUT_SECONDS * SAMPLE_RATE, at);
      samples[2 * at + channel] = Math.round(32_767 * CEILING * fade * Math.tanh(mixed[at]));
    }
  }
  return samples;
}

/** Synthesises the project's own song, the same every time: an intro, a build, a drop and an outro. */
export async function writeDemoSong(wavPath: string, signal?: AbortSignal): Promise<void> {
  const samples = master(await renderMix());
  const tags = ['-metadata', 'title=Full Swag', '-metadata', 'artist=swagmusic'];
  await writeWhole(wavPath, async (partialPath) => {
    const ffmpeg = await startFfmpeg({
      inputs: [{ url: 'pipe:0', options: ['-f', 's16le', '-ar', `${SAMPLE_RATE}`, '-ac', '2'] }],
      output: { url: fileUrl(partialPath), options: [...tags, '-bitexact', '-f', 'wav'] },
      signal,
    });
    ffmpeg.stdin.end(new Uint8Array(samples.buffer));
    await ffmpeg.done;
  });
}
