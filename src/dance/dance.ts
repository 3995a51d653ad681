import type { Score } from '../score/score.js';
import { danceSlots } from './choreographed.js';
import { choreograph } from './choreography/choreograph.js';
import { hearSong } from './choreography/song.js';
import { danceClassic } from './classic/classic.js';
import type { DanceSettings } from './settings.js';
import type { Pose } from './skeleton.js';

export interface DancedMove {
  start: number;
  end: number;
  name: string;
  /** The feet slide along the floor on purpose, as in the moonwalk. */
  slide?: true;
}

export interface Dance {
  /** Dancer 0 is the lead, who stays within a metre of the origin and faces +z. The others stand beside and behind. */
  dancerCount: number;
  /** The lead's moves, in order. */
  moves: DancedMove[];
  /** Writes a dancer's pose at any time into `pose`. The result never depends on what was asked before. */
  poseAt(dancer: number, seconds: number, pose: Pose): Pose;
}

export function createDance(score: Score, settings: DanceSettings, seed: number): Dance {
  if (settings.engine === 'classic') return danceClassic(score, settings.crew, seed);
  const song = hearSong(score);
  return danceSlots(choreograph(song, settings, seed), song, settings.crew, seed);
}
