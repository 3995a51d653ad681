import type { Hearing } from '../audio/listen.js';
import { rulesOf } from '../video/containers.js';
import { ENCODERS } from '../video/encoders.js';
import type { Encoding } from '../video/encoding.js';
import type { MuxJob } from '../video/mux.js';
import type { Soundtrack } from '../video/soundtrack.js';
import type { TargetName } from '../video/targets.js';
import { type FrameRange, frameSeconds, framesPerSecond, splitIntoSegments } from '../video/timing.js';
import type { Production } from './drawer-protocol.js';
import { type Excerpt, excerptOf } from './excerpt.js';
import { produce } from './production.js';
import type { VideoOrder } from './video-order.js';

export interface RenderedVideo {
  path: string;
  target?: TargetName;
  width: number;
  height: number;
  fps: number;
  frameCount: number;
  /** Where in the song the video starts. */
  fromSeconds: number;
  durationSeconds: number;
  /** Frames that an earlier, unfinished run had already drawn. */
  resumedFrames: number;
}

/** The pieces of a video and how they are joined, wherever the work is done. */
export interface VideoPlan {
  production: Production;
  ranges: FrameRange[];
  sound?: Soundtrack;
  joining: Omit<MuxJob, 'segments' | 'soundtrackPath'>;
  /** What the joined file must hold. */
  expected: { frameCount: number; soundSeconds?: number };
  video: RenderedVideo;
}

const SOUND_KILOBITS = 340;

/** Lowers the ceiling on the bit rate if the file could otherwise outgrow what the platform takes. */
function withinFileSize({ encoding, design }: VideoOrder, seconds: number): Encoding {
  const affordable =
    ((design.layout.target?.maxMegabytes ?? Number.POSITIVE_INFINITY) * 8000 * 0.75) / seconds - SOUND_KILOBITS;
  return { ...encoding, maxKilobitsPerSecond: Math.floor(Math.min(encoding.maxKilobitsPerSecond, affordable)) };
}

function soundtrackOf(
  { container, design, material, encoding }: VideoOrder,
  hearing: Hearing,
  excerpt: Excerpt,
): Soundtrack | undefined {
  const codec = ENCODERS[encoding.encoder].codec === 'prores' && container === 'mov' ? 'pcm' : rulesOf(container).audio;
  if (!codec || excerpt.loop) return undefined;
  return {
    sourcePath: material.song.path,
    channelCount: hearing.channelCount,
    codec,
    fromSeconds: frameSeconds(excerpt.firstFrame, encoding.rate),
    toSeconds: Math.min(
      hearing.score.durationSeconds,
      frameSeconds(excerpt.firstFrame + excerpt.frameCount, encoding.rate),
    ),
    fadeOut: excerpt.chosen,
    editLists: !(design.layout.target?.noEditLists && codec === 'aac'),
  };
}

export function planVideo(order: VideoOrder, hearing: Hearing): VideoPlan {
  const { material, design, container, path } = order;
  const { width, height, rate, target, targetName } = design.layout;
  const excerpt = excerptOf(hearing.score, design.layout, order.settings);
  const { firstFrame, frameCount } = excerpt;
  const durationSeconds = frameSeconds(frameCount, rate);
  const sound = soundtrackOf(order, hearing, excerpt);
  return {
    production: produce(material, design, hearing, excerpt.loop),
    ranges: splitIntoSegments(excerpt, rate),
    sound,
    joining: {
      container,
      encoding: withinFileSize(order, durationSeconds),
      editLists: !target?.noEditLists,
      tags: { title: design.assets.text?.title, artist: design.assets.text?.artist },
    },
    expected: { frameCount, soundSeconds: sound && sound.toSeconds - sound.fromSeconds },
    video: {
      ...{ path, target: targetName, width, height, fps: framesPerSecond(rate), frameCount },
      ...{ fromSeconds: frameSeconds(firstFrame, rate), durationSeconds, resumedFrames: 0 },
    },
  };
}
