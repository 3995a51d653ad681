import type { Size } from '../maths/pinhole.js';
import type { SafeArea } from '../show/show.js';

/** What a platform asks of a video. */
export interface Target extends Size {
  safeArea: SafeArea;
  fpsRange?: readonly [number, number];
  secondsRange?: readonly [number, number];
  /** A longer song is cut to its strongest stretch of this length. */
  defaultSeconds?: number;
  maxMegabytes?: number;
  maxMegabitsPerSecond?: number;
  noEditLists?: boolean;
  /** A silent loop without text. */
  loops?: boolean;
}

export const PLAIN_SAFE_AREA: SafeArea = { top: 0.05, right: 0.05, bottom: 0.05, left: 0.05 };
const TALL = { width: 1080, height: 1920 };

export const TARGETS = {
  youtube: { width: 1920, height: 1080, safeArea: { ...PLAIN_SAFE_AREA, bottom: 0.08 } },
  // A Short over a minute long is blocked if its music is claimed.
  shorts: {
    ...TALL,
    safeArea: { top: 0.12, right: 0.13, bottom: 0.22, left: 0.06 },
    secondsRange: [0, 180],
    defaultSeconds: 59,
  },
  tiktok: {
    ...TALL,
    safeArea: { top: 0.12, right: 0.13, bottom: 0.25, left: 0.06 },
    fpsRange: [23, 60],
    secondsRange: [0, 180],
    defaultSeconds: 179,
  },
  reels: {
    ...TALL,
    safeArea: { top: 0.14, right: 0.11, bottom: 0.3, left: 0.06 },
    fpsRange: [23, 60],
    secondsRange: [3, 900],
    defaultSeconds: 179,
    maxMegabytes: 300,
    maxMegabitsPerSecond: 25,
    noEditLists: true,
  },
  square: { width: 1080, height: 1080, safeArea: PLAIN_SAFE_AREA },
  // The largest exact 9:16 with even sides within Spotify's 1080 pixels of height.
  canvas: {
    width: 594,
    height: 1056,
    safeArea: PLAIN_SAFE_AREA,
    secondsRange: [3, 8],
    defaultSeconds: 7.9,
    loops: true,
  },
} as const satisfies Record<string, Target>;

export type TargetName = keyof typeof TARGETS;
export const TARGET_NAMES = Object.keys(TARGETS) as [TargetName, ...TargetName[]];
