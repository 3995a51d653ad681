import { type FfmpegCall, fileUrl } from '../ffmpeg/run.js';
import type { AudioCodec } from './containers.js';

export interface Soundtrack {
  sourcePath: string;
  channelCount: number;
  codec: AudioCodec;
  fromSeconds: number;
  toSeconds: number;
  /** For a stretch that the product chose, so that it does not end with a click. */
  fadeOut: boolean;
  /** Off where the platform forbids them. */
  editLists: boolean;
}

export const SOUND_RATE = 48_000;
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

/** Encodes the song's sound whole, as stereo at 48 kHz, with time 0 at the first decoded sample as in analysis. */
export function soundtrackCall(sound: Soundtrack, outputPath: string): FfmpegCall {
  const { sourcePath, channelCount, codec, fromSeconds, toSeconds, fadeOut, editLists } = sound;
  const [first, end] = [fromSeconds, toSeconds].map((seconds) => Math.round(seconds * SOUND_RATE));
  // Without an edit list the delay is played, so it takes the place of the first samples.
  const skipped = editLists ? 0 : AAC_DELAY_SAMPLES;
  const filters = [
    // ffmpeg's own upmix of mono is 3 dB down.
    channelCount === 1 && 'pan=stereo|c0=c0|c1=c0',
    `aresample=${SOUND_RATE}:rematrix_maxval=1`,
    `aformat=sample_fmts=fltp:sample_rates=${SOUND_RATE}:channel_layouts=stereo`,
    'asetpts=N/SR/TB',
    `atrim=start_sample=${first + skipped}:end_sample=${Math.max(end, first + skipped + 1)}`,
    'asetpts=N/SR/TB',
    fadeOut && `afade=t=out:st=${Math.max(0, toSeconds - fromSeconds - FADE_SECONDS)}:d=${FADE_SECONDS}`,
  ];
  return {
    inputs: [{ url: fileUrl(sourcePath), options: ['-protocol_whitelist', 'file'] }],
    output: {
      url: fileUrl(outputPath),
      options: [
        ...['-map', '0:a:0', '-map_metadata', '-1', '-map_chapters', '-1', '-af', filters.filter(Boolean).join(',')],
        ...['-fflags', '+bitexact', '-max_error_rate', '1', ...CODEC_OPTIONS[codec].split(' ')],
        ...(codec === 'aac' && !editLists ? ['-use_editlist', '0'] : []),
      ],
    },
  };
}
