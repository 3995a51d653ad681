import type { Quality } from '../scene/painter.js';
import type { Codec } from './containers.js';

export const HARDWARE = ['nvenc', 'videotoolbox', 'vaapi', 'qsv'] as const;
export type Hardware = (typeof HARDWARE)[number];

export interface EncoderSettings {
  quality: Quality;
  alpha: boolean;
  maxKilobitsPerSecond: number;
}

interface Encoder {
  codec: Codec;
  hardware?: Hardware;
  options(settings: EncoderSettings): string;
}

const by = <T>({ quality }: EncoderSettings, draft: T, standard: T, best: T): T => ({ draft, standard, best })[quality];
/** Each segment starts with a full buffer to spend, so the steady rate is set a little under the ceiling. */
const capped = ({ maxKilobitsPerSecond: rate }: EncoderSettings): string =>
  `-maxrate ${Math.round(rate * 0.94)}k -bufsize ${Math.round(rate / 2)}k`;
const hardwareRate = (settings: EncoderSettings): string =>
  `-b:v ${Math.round(settings.maxKilobitsPerSecond * by(settings, 0.4, 0.8, 0.8))}k ${capped(settings)} -bf 0`;

/**
 * The fastest preset, with the tools put back that pay on flat, graphic pictures: the larger transform, sub-pixel
 * motion for clean edges, and deblocking and adaptive quantisers against banding. CABAC stays off: it saves a tenth
 * of the bits for a fifth of the encoder's time.
 */
const X264_STANDARD =
  '-preset ultrafast -crf 23 -x264-params 8x8dct=1:deblock=1:subme=1:aq-mode=1:aq-strength=0.6:chroma-qp-offset=-2';

function hardwareEncoders<Codecs extends Codec>(
  hardware: Hardware,
  codecs: Codecs[],
  extra = '',
): Record<string, Encoder> {
  const options = (settings: EncoderSettings): string => `${hardwareRate(settings)} ${extra}`;
  return Object.fromEntries(codecs.map((codec) => [`${codec}_${hardware}`, { codec, hardware, options }]));
}

/**
 * ffmpeg's encoders by name, the preferred one for a codec first. Each runs on one thread, since every core has a
 * segment of its own and threads would make the bytes depend on the machine. None uses B-frames, so no picture is
 * ever delayed and no player needs an edit list to keep it in time.
 */
export const ENCODERS: Record<string, Encoder> = {
  libx264: {
    codec: 'h264',
    options: (settings) =>
      `${by(settings, '-preset ultrafast -crf 23', X264_STANDARD, '-preset medium -crf 15')} -bf 0 ${capped(settings)}`,
  },
  libx265: {
    codec: 'hevc',
    options: (settings) =>
      `-preset ${by(settings, 'ultrafast', 'superfast', 'medium')} -crf ${by(settings, 26, 20, 17)} ${capped(settings)}` +
      ' -x265-params log-level=error:bframes=0:open-gop=0:pools=none:frame-threads=1:info=0',
  },
  'libvpx-vp9': {
    codec: 'vp9',
    options: (settings) =>
      `${by(settings, '-deadline realtime -cpu-used 8', '-deadline realtime -cpu-used 6', '-deadline good -cpu-used 3')}` +
      ` -crf ${by(settings, 34, 24, 18)} -b:v ${settings.maxKilobitsPerSecond}k -lag-in-frames 0 -auto-alt-ref 0`,
  },
  'libaom-av1': {
    codec: 'av1',
    options: (settings) =>
      `-usage realtime -cpu-used ${by(settings, 8, 8, 6)} -crf ${by(settings, 36, 24, 18)} -b:v ${settings.maxKilobitsPerSecond}k -lag-in-frames 0`,
  },
  libsvtav1: {
    codec: 'av1',
    options: (settings) => `-preset ${by(settings, 12, 10, 7)} -crf ${by(settings, 38, 28, 22)} -svtav1-params lp=1`,
  },
  prores_ks: {
    codec: 'prores',
    // A fixed quantiser skips the encoder's slow search for one.
    options: (settings) =>
      `-profile:v ${settings.alpha ? '4444' : 'hq'} -qscale:v ${by(settings, 9, 4, 2)} -vendor apl0`,
  },
  png: { codec: 'png', options: () => '-compression_level 3 -pred up' },
  ...hardwareEncoders('nvenc', ['h264', 'hevc', 'av1'], '-preset p4 -rc vbr'),
  ...hardwareEncoders('videotoolbox', ['h264', 'hevc']),
  ...hardwareEncoders('vaapi', ['h264', 'hevc', 'av1']),
  ...hardwareEncoders('qsv', ['h264', 'hevc', 'av1']),
};

export function encodersFor(codec: Codec, hardware?: Hardware): string[] {
  return Object.keys(ENCODERS).filter((name) => ENCODERS[name].codec === codec && ENCODERS[name].hardware === hardware);
}
