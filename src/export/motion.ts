import type { Dance, DancedMove } from '../dance/dance.js';
import { createPose, type Pose } from '../dance/skeleton.js';
import { clamp } from '../maths/scalar.js';
import type { Preset } from '../show/preset.js';
import { type FrameRange, type FrameRate, frameSeconds } from '../video/timing.js';

/** A stretch of a dance, sampled at a frame rate. Its own time starts at 0 on its first frame. */
export interface Motion extends FrameRange {
  dance: Dance;
  rate: FrameRate;
  preset: Preset;
  signal?: AbortSignal;
}

const BATCH_FRAMES = 500;

/** What `convert` makes of each of a dancer's frames, a batch at a time, so that memory stays flat and Ctrl-C is heard. */
export async function* convertFrames<Converted>(
  { dance, firstFrame, frameCount, rate, signal }: Motion,
  dancer: number,
  convert: (pose: Pose, frame: number) => Converted,
): AsyncGenerator<Converted[]> {
  const pose = createPose();
  for (let first = 0; first < frameCount; first += BATCH_FRAMES) {
    await new Promise(setImmediate);
    signal?.throwIfAborted();
    yield Array.from({ length: Math.min(BATCH_FRAMES, frameCount - first) }, (_, offset) =>
      convert(dance.poseAt(dancer, frameSeconds(firstFrame + first + offset, rate), pose), first + offset),
    );
  }
}

export function rounded(value: number, decimals: number): number {
  return Math.round(value * 10 ** decimals) / 10 ** decimals;
}

/** The lead's moves, in the motion's own time. */
export function movesOf({ dance, firstFrame, frameCount, rate }: Motion): DancedMove[] {
  const own = (seconds: number): number =>
    rounded(clamp(seconds - frameSeconds(firstFrame, rate), 0, frameSeconds(frameCount, rate)), 4);
  return dance.moves
    .map((move) => ({ ...move, start: own(move.start), end: own(move.end) }))
    .filter(({ start, end }) => end > start);
}
