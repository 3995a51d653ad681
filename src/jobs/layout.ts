import { InputError } from '../errors.js';
import type { Size } from '../maths/pinhole.js';
import type { SafeArea } from '../show/show.js';
import { PLAIN_SAFE_AREA, TARGETS, type Target, type TargetName } from '../video/targets.js';
import { type FrameRate, framesPerSecond } from '../video/timing.js';
import { isWithinSizeLimits, type ShowSettings } from './options.js';

/** The shape and rate of a picture. */
export interface Layout extends Size {
  safeArea: SafeArea;
  rate: FrameRate;
  targetName?: TargetName;
  target?: Target;
}

const FULL_HD = { width: 1920, height: 1080 };
/** GIF counts time in hundredths of a second, and is far too heavy at full size. */
const GIF = { size: { width: 640, height: 360 }, fps: 25, mostFps: 50 };

function scaled({ width, height }: Size, scale: number): Size {
  return { width: 2 * Math.round((width * scale) / 2), height: 2 * Math.round((height * scale) / 2) };
}

const shorterSide = ({ width, height }: Size): number => Math.min(width, height);

/** With a target, `size` sets only the scale: the target keeps its shape. A draft is a third of the size unless a size is given. */
export function layoutOf({ size, fps, quality }: ShowSettings, targetName?: TargetName, forGif = false): Layout {
  const target: Target | undefined = targetName && TARGETS[targetName];
  const wanted = size ?? (forGif ? GIF.size : undefined);
  const shape = target ?? FULL_HD;
  const fitted = wanted && target ? scaled(target, shorterSide(wanted) / shorterSide(target)) : wanted;
  const rate = fps ?? { numerator: forGif ? GIF.fps : 30, denominator: 1 };
  const [slowest, platformFastest] = target?.fpsRange ?? [0, Number.POSITIVE_INFINITY];
  const fastest = forGif ? Math.min(GIF.mostFps, platformFastest) : platformFastest;
  if (framesPerSecond(rate) < slowest || framesPerSecond(rate) > fastest) {
    throw new InputError(
      `${forGif ? 'A GIF' : targetName} takes ${slowest || 1} to ${fastest} frames a second. Change --fps.`,
    );
  }
  const { width, height } = fitted ?? scaled(shape, quality === 'draft' ? 1 / 3 : 1);
  if (!isWithinSizeLimits({ width, height }))
    throw new InputError(`In the shape of ${targetName}, --size gives ${width}x${height}, which is past 8K.`);
  return { width, height, rate, safeArea: target?.safeArea ?? PLAIN_SAFE_AREA, targetName, target };
}
