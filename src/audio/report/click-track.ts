import { fileUrl } from '../../ffmpeg/run.js';
import { recodeSound, SOUND_RATE, type SoundEdit, type SoundSource } from '../../ffmpeg/stereo.js';
import type { Beat, Score } from '../../score/score.js';
import { type Claim, writeWhole } from '../../system/output-file.js';
import { chain, createOfflineContext, envelope, oscillator } from '../web-audio.js';

export const CLICK_EXTENSIONS = ['.wav', '.flac', '.mp3', '.m4a', '.ogg', '.opus'];

const CLICK_SECONDS = 0.05;
/** The song is turned down so that song and click together never clip. */
const SONG_GAIN = 0.5;

async function synthesiseClick(hertz: number, level: number): Promise<Float32Array> {
  const context = await createOfflineContext(1, CLICK_SECONDS, SOUND_RATE);
  const tone = oscillator(context, 'sine');
  tone.frequency.value = hertz;
  chain(tone, envelope(context, 0, [{ seconds: 0, from: level, to: 0, lagSeconds: 0.01 }]), context.destination);
  return (await context.startRendering()).getChannelData(0).slice();
}

function withClicks(beats: readonly Beat[], clickOf: (beat: Beat) => Float32Array): SoundEdit {
  return async function* (blocks) {
    let [at, first] = [0, 0];
    for await (const block of blocks) {
      const samples = new Float32Array(new Uint8Array(block).buffer).map((sample) => sample * SONG_GAIN);
      const count = samples.length / 2;
      while ((beats[first]?.seconds + CLICK_SECONDS) * SOUND_RATE < at) first++;
      for (let index = first; beats[index]?.seconds * SOUND_RATE < at + count; index++) {
        const [start, click] = [Math.round(beats[index].seconds * SOUND_RATE) - at, clickOf(beats[index])];
        for (let slot = 2 * Math.max(0, start); slot < 2 * Math.min(count, start + click.length); slot++) {
          samples[slot] += click[(slot >> 1) - start];
        }
      }
      at += count;
      yield new Uint8Array(samples.buffer);
    }
  };
}

/** Writes the song with a click on each beat, higher on the downbeats. */
export async function writeClickTrack(
  song: SoundSource,
  score: Score,
  output: Claim,
  signal?: AbortSignal,
): Promise<void> {
  const high = await synthesiseClick(2000, 0.48);
  const low = await synthesiseClick(1330, 0.36);
  const edit = withClicks(score.beats, (beat) => (beat.barPosition === 1 ? high : low));
  await writeWhole(output, (partialPath) => recodeSound(song, edit, { url: fileUrl(partialPath) }, signal));
}
