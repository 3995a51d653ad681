import { lerp } from '../maths/scalar.js';
import type { ConfettiCue } from './cues.js';
import {
  BATCH_SECONDS,
  type Emitter,
  type Ground,
  type Launcher,
  slowestFlightSeconds,
  wholeCount,
} from './emitter.js';
import type { ConfettiSettings } from './settings.js';

export const STAGE_PIECE_RADIUS = 0.054;
const CEILING = 5.8;
const BACK = -2.6;
const FIRING_SECONDS = 0.4;
/** Shares of the preset's count: in one full volley, and in each second of full rain. */
const VOLLEY_SHARE = 0.78;
const RAIN_SHARE = 0.08;

/** The floor, or a depth that is out of sight on a set without one. */
export function stageGround(hasFloor: boolean): Ground {
  return { heightAt: () => (hasFloor ? 0 : -3), solid: hasFloor, lastSize: 0, fadeSeconds: hasFloor ? 2.5 : 0.8 };
}

/** Most pieces pass behind the lead, and those in front keep to the sides, so that the dancer stays in view. */
function depthFor(x: number, { random }: Launcher): number {
  const front = Math.abs(x) > 0.7 || random() < 0.2 ? 2 : -0.5;
  return lerp(front, BACK, random());
}

/** `reach` is how far to each side the confetti is worth spreading, in metres. */
export function createCannons(
  settings: ConfettiSettings,
  cues: readonly ConfettiCue[],
  reach: number,
  ground: Ground,
): Emitter {
  function fire({ start, strength }: ConfettiCue, launcher: Launcher): void {
    const { random, shot } = launcher;
    for (let left = wholeCount(settings.count * VOLLEY_SHARE * strength, launcher); left > 0; left--) {
      const side = left % 2 ? 1 : -1;
      const power = lerp(0.25, 1, random() ** 0.6);
      const x = side * reach * (0.7 - power * lerp(-0.3, 1.05, random()));
      // The first pieces are already out on the cue's own frame.
      shot.seconds = start - 0.03 + FIRING_SECONDS * random() ** 3.5;
      shot.from[0] = side * reach * 0.7;
      shot.from[1] = 0.25;
      shot.from[2] = -0.6;
      shot.aim[0] = x;
      shot.aim[1] = 0.6 + power * lerp(0.75, 1, strength) * lerp(2.2, 4.2, random());
      shot.aim[2] = depthFor(x, launcher);
      shot.aimIs = 'top';
      shot.color = left >> 1;
      launcher.launch();
    }
  }

  function rain({ strength }: ConfettiCue, from: number, to: number, launcher: Launcher): void {
    const { random, shot } = launcher;
    for (let left = wholeCount(settings.count * RAIN_SHARE * strength * (to - from), launcher); left > 0; left--) {
      const x = reach * 1.25 * (random() + random() - 1);
      shot.seconds = lerp(from, to, random());
      shot.from[0] = x;
      shot.from[2] = depthFor(x, launcher);
      // Nearer the camera, the top of the picture is lower.
      shot.from[1] = CEILING - 0.4 * (shot.from[2] - BACK);
      shot.aim.fill(0);
      shot.aimIs = 'velocity';
      shot.color = Math.floor(random() * 840);
      launcher.launch();
    }
  }

  return {
    pieceRadius: STAGE_PIECE_RADIUS,
    ground,
    longestFlightSeconds: FIRING_SECONDS + slowestFlightSeconds(settings, CEILING, -ground.heightAt(0)),
    emit(start, launcher) {
      const end = start + BATCH_SECONDS;
      for (const cue of cues) {
        if (cue.kind === 'cannons' && cue.start >= start && cue.start < end) fire(cue, launcher);
        if (cue.kind === 'rain' && cue.start < end && cue.end > start) {
          rain(cue, Math.max(start, cue.start), Math.min(end, cue.end), launcher);
        }
      }
    },
  };
}
