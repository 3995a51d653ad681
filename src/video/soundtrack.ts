import { fileUrl } from '../ffmpeg/run.js';
import { BYTES_PER_SAMPLE, recodeSound, SOUND_RATE, type SoundEdit, type SoundSource } from '../ffmpeg/stereo.js';
import type { AudioCodec } from './containers.js';

export interface Soundtrack extends SoundSource {
  codec: AudioCodec;
  fromSeconds: number;
  toSeconds: number;
  /** For a stretch that the product chose, so that it does not end with a click. */
  fadeOut: boolean;
  /** Off where the platform forbids them. */
  editLists: boolean;
}

/** AAC decoders put out this many samples before the first real one. An edit list tells players to skip them. */
const AAC_DELAY_SAMPLES = 1024;
const FADE_SECONDS = 0.25;

const CODEC_OPTIONS: Record<AudioCodec, string> = {
  // At this rate the fast coder is as good as the default, at a fraction of the time.
  aac: '-c:a aac -b:a 320k -aac_coder fast -f mp4',
  opus: '-c:a libopus -b:a 192k -f ogg',
  flac: '-c:a flac -f flac',
  pcm: '-c:a pcm_s24le -f mov',
};

function between(first: number, end: number): SoundEdit {
  return async function* (blocks) {
    let at = 0;
    for await (const block of blocks) {
      const part = block.subarray(Math.max(0, first * BYTES_PER_SAMPLE - at), end * BYTES_PER_SAMPLE - at);
      if (part.length > 0) yield part;
      at += block.length;
      if (at >= end * BYTES_PER_SAMPLE) return;
    }
  };
}

/** Encodes the song's sound whole, as stereo at 48 kHz, with time 0 at the first decoded sample as in analysis. */
export function encodeSoundtrack(sound: Soundtrack, outputPath: string, signal?: AbortSignal): Promise<void> {
  const { codec, fromSeconds, toSeconds, fadeOut, editLists } = sound;
  const [from, end] = [fromSeconds, toSeconds].map((seconds) => Math.round(seconds * SOUND_RATE));
  // Without an edit list the delay is played, so it takes the place of the first samples.
  const first = from + (editLists ? 0 : AAC_DELAY_SAMPLES);
  const fade = `afade=t=out:st=${Math.max(0, toSeconds - fromSeconds - FADE_SECONDS)}:d=${FADE_SECONDS}`;
  const options = [
    ...(fadeOut ? ['-af', fade] : []),
    ...['-fflags', '+bitexact', ...CODEC_OPTIONS[codec].split(' ')],
    ...(codec === 'aac' && !editLists ? ['-use_editlist', '0'] : []),
  ];
  return recodeSound(sound, between(first, Math.max(end, first + 1)), { url: fileUrl(outputPath), options }, signal);
}
