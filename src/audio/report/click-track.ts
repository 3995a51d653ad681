import { pipeline } from 'node:stream/promises';
import { fileUrl, startFfmpeg } from '../../ffmpeg/run.js';
import type { Beat, Score } from '../../score/score.js';
import { type Claim, writeWhole } from '../../system/output-file.js';
import { audioInput } from '../probe.js';
import { chain, createOfflineContext, envelope, oscillator } from '../web-audio.js';

export const CLICK_EXTENSIONS = ['.wav', '.flac', '.mp3', '.m4a', '.ogg', '.opus'];

const RATE = 48_000;
const CLICK_SECONDS = 0.05;
/** The song is turned down so that song and click together never clip. */
const MIX = [
  `[0:a:0]asetpts=N/SR/TB,aresample=${RATE},aformat=sample_fmts=fltp:channel_layouts=stereo,volume=0.5[song]`,
  '[1:a]pan=stereo|c0=c0|c1=c0[clicks]',
  '[song][clicks]amix=duration=first:normalize=0[mix]',
].join(';');

async function synthesiseClick(hertz: number, level: number): Promise<Float32Array> {
  const context = await createOfflineContext(1, CLICK_SECONDS, RATE);
  const tone = oscillator(context, 'sine');
  tone.frequency.value = hertz;
  chain(tone, envelope(context, 0, [{ seconds: 0, from: level, to: 0, lagSeconds: 0.01 }]), context.destination);
  return (await context.startRendering()).getChannelData(0).slice();
}

/** The metronome alone, a second at a time, to just past the song's end. */
function* metronome({ beats, durationSeconds }: Score, clickOf: (beat: Beat) => Float32Array): Generator<Uint8Array> {
  let first = 0;
  for (let second = 0; second < durationSeconds + 1; second++) {
    const samples = new Float32Array(RATE);
    while (beats[first]?.seconds + CLICK_SECONDS < second) first++;
    for (let index = first; beats[index]?.seconds < second + 1; index++) {
      const start = Math.round((beats[index].seconds - second) * RATE);
      const click = clickOf(beats[index]).subarray(Math.max(0, -start), RATE - start);
      samples.set(click, Math.max(0, start));
    }
    yield new Uint8Array(samples.buffer);
  }
}

/** Writes the song with a click on each beat, higher on the downbeats. */
export async function writeClickTrack(
  audioPath: string,
  score: Score,
  output: Claim,
  signal?: AbortSignal,
): Promise<void> {
  const high = await synthesiseClick(2000, 0.48);
  const low = await synthesiseClick(1330, 0.36);
  await writeWhole(output, async (partialPath) => {
    const ffmpeg = await startFfmpeg({
      inputs: [audioInput(audioPath), { url: 'pipe:0', options: ['-f', 'f32le', '-ar', `${RATE}`, '-ac', '1'] }],
      output: { url: fileUrl(partialPath), options: ['-v', 'error', '-filter_complex', MIX, '-map', '[mix]'] },
      signal,
    });
    const clicks = metronome(score, (beat) => (beat.barPosition === 1 ? high : low));
    // ffmpeg stops reading at the song's end, and `done` tells of any real failure.
    await Promise.all([pipeline(clicks, ffmpeg.stdin).catch(() => {}), ffmpeg.done]);
  });
}
