import type { Score } from '../score/score.js';
import type { DanceSettings } from './settings.js';
import type { Pose } from './skeleton.js';

export interface DancedMove {
  start: number;
  end: number;
  name: string;
}

export interface Dance {
  /** Dancer 0 is the lead, who stays within a metre of the origin and faces +z. The others stand beside and behind. */
  dancerCount: number;
  /** The lead's moves, in order. */
  moves: DancedMove[];
  /** Writes a dancer's pose at any time into `pose`. The result never depends on what was asked before. */
  poseAt(dancer: number, seconds: number, pose: Pose): Pose;
}

export function createDance(_score: Score, settings: DanceSettings, _seed: number): Dance {
  return { dancerCount: settings.crew.size, moves: [], poseAt: (_dancer, _seconds, pose) => pose };
}
