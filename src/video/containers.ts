import { basename, extname } from 'node:path';
import { InputError } from '../errors.js';

export const CODECS = ['h264', 'hevc', 'vp9', 'av1', 'prores'] as const;
/** `png` carries the frames of GIFs and PNG sequences losslessly from segment to output. */
export type Codec = (typeof CODECS)[number] | 'png';
export type AudioCodec = 'aac' | 'opus' | 'flac' | 'pcm';

interface ContainerRules {
  muxer: string;
  /** The first is the default. */
  codecs: readonly Codec[];
  alphaCodec?: Codec;
  audio?: AudioCodec;
}

export const CONTAINERS = {
  mp4: { muxer: 'mp4', codecs: ['h264', 'hevc', 'av1', 'vp9'], audio: 'aac' },
  mov: { muxer: 'mov', codecs: ['h264', 'hevc', 'prores'], alphaCodec: 'prores', audio: 'aac' },
  webm: { muxer: 'webm', codecs: ['vp9', 'av1'], alphaCodec: 'vp9', audio: 'opus' },
  // Matroska has no edit list to hide AAC's encoder delay, so it gets audio that has none.
  mkv: { muxer: 'matroska', codecs: CODECS, audio: 'flac' },
  gif: { muxer: 'gif', codecs: ['png'] },
  png: { muxer: 'image2', codecs: ['png'], alphaCodec: 'png' },
} as const satisfies Record<string, ContainerRules>;

export type Container = keyof typeof CONTAINERS;

export const rulesOf = (container: Container): ContainerRules => CONTAINERS[container];

/** The place for the frame number in the name of a PNG sequence. */
export const FRAME_NUMBER = /%(?:0(\d))?d/;

export function containerOf(outputPath: string): Container {
  const extension = extname(outputPath).slice(1).toLowerCase();
  if (!Object.hasOwn(CONTAINERS, extension)) {
    throw new InputError(
      `Cannot tell a format from the name ${outputPath}. End it in .mp4, .mov, .webm, .mkv, .gif or /%05d.png.`,
    );
  }
  if (extension === 'png' && !FRAME_NUMBER.test(basename(outputPath))) {
    throw new InputError(
      `${outputPath} has no place for a frame number. Use a name like frames/%05d.png, or \`swagmusic frame\` for one picture.`,
    );
  }
  return extension as Container;
}

export function chooseCodec(container: Container, wanted: Codec | undefined, alpha: boolean): Codec {
  const { codecs, alphaCodec } = rulesOf(container);
  if (alpha && !alphaCodec)
    throw new InputError(`A .${container} file cannot hold --alpha. Use .mov, .webm or a PNG sequence.`);
  const allowed = alpha && alphaCodec ? [alphaCodec] : codecs;
  if (!wanted || allowed.includes(wanted)) return wanted ?? allowed[0];
  const advice =
    allowed[0] === 'png' ? 'Leave --codec out.' : `Choose from ${allowed.join(', ')}, or another extension.`;
  throw new InputError(`A .${container} file${alpha ? ' with --alpha' : ''} cannot hold ${wanted}. ${advice}`);
}
