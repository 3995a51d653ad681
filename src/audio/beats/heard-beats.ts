import { FRAMES_PER_SECOND } from './bands.js';
import type { Evidence } from './evidence.js';
import { loudValue } from './features.js';

/** A step of the beat path, which runs through music and silence alike. */
export interface HeardBeat {
  seconds: number;
  /** 0 to 1: how plainly a beat sounds here. */
  strength: number;
  /** It lies on a constant grid that is heard both before and after it. */
  isSteady: boolean;
}

const SEARCH_FRAMES = 2;
/** Below this share of the loud frames' attack (-60 dB) is silence, whatever pattern it holds. */
const SILENT_ATTACK = 1e-3;

export function attackNear(attack: Float32Array, frame: number): number {
  return Math.max(...attack.subarray(Math.max(0, frame - SEARCH_FRAMES), frame + SEARCH_FRAMES + 1));
}

/** Moves each frame to the peak of the evidence around it, to a fraction of a frame. */
export function hearBeats({ beat, attack }: Evidence, frames: number[]): HeardBeat[] {
  const silence = loudValue(attack) * SILENT_ATTACK;
  return frames.map((frame) => {
    const from = Math.max(0, frame - SEARCH_FRAMES);
    const near = beat.subarray(from, frame + SEARCH_FRAMES + 1);
    const peak = from + near.indexOf(Math.max(...near));
    const [before, centre, after] = [-1, 0, 1].map((step) =>
      Math.log((beat[peak + step] ?? beat[peak - step] ?? 0) + 1e-6),
    );
    const isPeak = centre > before && centre > after;
    const position = isPeak ? peak + (after - before) / (2 * (2 * centre - before - after)) : frame;
    const isAudible = attackNear(attack, frame) > silence;
    return {
      seconds: position / FRAMES_PER_SECOND,
      strength: isAudible ? beat[peak] : 0,
      isSteady: false,
    };
  });
}
