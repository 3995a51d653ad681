import type { Endpoint } from '../ffmpeg/run.js';
import type { Size } from '../maths/pinhole.js';
import type { PixelFormat } from '../scene/finisher.js';
import { ENCODERS, type EncoderSettings } from './encoders.js';
import { type FrameRate, frameRateText } from './timing.js';

export type Transport = 'raw' | 'png';

/** How frames become a segment. Plain data, from which the arguments follow. */
export interface Encoding extends EncoderSettings, Size {
  /** A key of ENCODERS. */
  encoder: string;
  rate: FrameRate;
  transport: Transport;
}

export const BT709_TAGS = [
  '-color_range',
  'tv',
  '-colorspace',
  'bt709',
  '-color_primaries',
  'bt709',
  '-color_trc',
  'bt709',
];
/** Newer ffmpegs take the tags from the frames, and would convert frames that have none. */
const TAG_FRAMES = 'setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709';

function storedFormat({ encoder, alpha }: Encoding): string {
  const { codec } = ENCODERS[encoder];
  if (codec === 'png') return alpha ? 'rgba' : 'rgb24';
  if (codec === 'prores') return alpha ? 'yuva444p10le' : 'yuv422p10le';
  return alpha ? 'yuva420p' : 'yuv420p';
}

/** Converting before the pipe is several times faster than ffmpeg is at it, and halves the bytes to send. */
export function pipedFormat(encoding: Encoding): PixelFormat {
  return encoding.transport === 'raw' && storedFormat(encoding) === 'yuv420p' ? 'yuv420p' : 'rgba';
}

/** Only Matroska carries VP9's alpha; only MOV and MP4 keep times as exact fractions. */
export function segmentMuxer({ encoder, alpha }: Encoding): 'matroska' | 'mov' | 'mp4' {
  const { codec } = ENCODERS[encoder];
  if (codec === 'vp9' && alpha) return 'matroska';
  return codec === 'png' || codec === 'prores' ? 'mov' : 'mp4';
}

/** Ticks a second such that every frame starts on one. */
export function timescaleOptions({ numerator }: FrameRate): string[] {
  return ['-video_track_timescale', String(numerator * Math.ceil(10_000 / numerator))];
}

export function frameInput(encoding: Encoding): Endpoint {
  const { width, height, rate, transport, encoder } = encoding;
  const format = pipedFormat(encoding);
  const raw = [
    '-f',
    'rawvideo',
    '-pixel_format',
    format,
    '-video_size',
    `${width}x${height}`,
    ...(format === 'rgba' ? [] : BT709_TAGS),
  ];
  const device = ENCODERS[encoder].hardware === 'vaapi' ? ['-vaapi_device', '/dev/dri/renderD128'] : [];
  const source = transport === 'png' ? ['-f', 'image2pipe', '-c:v', 'png'] : raw;
  return {
    url: 'pipe:0',
    options: [...device, '-threads', '1', '-probesize', '32', '-framerate', frameRateText(rate), ...source],
  };
}

export function encoderOptions(encoding: Encoding): string[] {
  const { codec, hardware, options } = ENCODERS[encoding.encoder];
  const stored = `format=${storedFormat(encoding)}`;
  const toBt709 =
    pipedFormat(encoding) === 'rgba'
      ? ['scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd', stored]
      : [];
  const upload = hardware === 'vaapi' ? ['format=nv12', 'hwupload'] : hardware === 'qsv' ? ['format=nv12'] : [];
  const filters = codec === 'png' ? [stored] : [...toBt709, TAG_FRAMES, ...upload];
  return [
    ...['-filter_threads', '1', '-vf', [...filters, 'setsar=1'].join(','), '-c:v', encoding.encoder, '-threads', '1'],
    ...options(encoding).trim().split(/ +/),
    ...(codec === 'png' ? [] : BT709_TAGS),
  ];
}

export function segmentOptions(encoding: Encoding): string[] {
  const muxer = segmentMuxer(encoding);
  return [...encoderOptions(encoding), ...(muxer === 'matroska' ? [] : timescaleOptions(encoding.rate)), '-f', muxer];
}
