import type { Dance } from '../dance/dance.js';
import { createPose, OFFSETS, PARENTS } from '../dance/skeleton.js';
import { lerp, smoothstep } from '../maths/scalar.js';
import type { Span } from './show.js';

const FADE_SECONDS = 0.6;

/** A loop's last moments fade into those just before its start, so its last frame leads into its first. */
export function loopFade({ start, end }: Span, seconds: number): { earlierSeconds: number; share: number } | undefined {
  const share = smoothstep(end - FADE_SECONDS, end, seconds);
  return share > 0 ? { earlierSeconds: seconds - (end - start), share } : undefined;
}

/** Gives both sides of the fade one and the same pose, so that the dancer is never seen double. */
export function loopDance(dance: Dance, loop: Span): Dance {
  const earlier = createPose();
  return {
    ...dance,
    poseAt(dancer, seconds, pose) {
      const inLoop = seconds < loop.start ? seconds + loop.end - loop.start : seconds;
      dance.poseAt(dancer, inLoop, pose);
      const fade = loopFade(loop, inLoop);
      if (!fade) return pose;
      dance.poseAt(dancer, fade.earlierSeconds, earlier);
      pose.rotations.forEach((rotation, joint) => {
        rotation.slerp(earlier.rotations[joint], fade.share);
        if (joint === 0) pose.positions[0].lerp(earlier.positions[0], fade.share);
        else
          pose.positions[joint]
            .copy(OFFSETS[joint])
            .applyQuaternion(pose.rotations[PARENTS[joint]])
            .add(pose.positions[PARENTS[joint]]);
      });
      for (const side of [0, 1]) {
        blendNumbers(pose.ears[side], earlier.ears[side], fade.share);
        blendNumbers(pose.hands[side], earlier.hands[side], fade.share);
      }
      return pose;
    },
  };
}

function blendNumbers<Key extends string>(
  target: Record<Key, number>,
  other: Record<Key, number>,
  share: number,
): void {
  for (const key of Object.keys(target) as Key[]) target[key] = lerp(target[key], other[key], share);
}
