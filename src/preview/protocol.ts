import type { GridEdit } from '../audio/beat-grid.js';
import type { Progress } from '../jobs/progress.js';
import type { Size } from '../maths/pinhole.js';
import type { Quality } from '../scene/painter.js';
import type { Score } from '../score/score.js';
import type { Preset } from '../show/preset.js';
import type { Fields } from '../show/preset-fields.js';
import type { Assets, Show, Span } from '../show/show.js';
import type { TargetName } from '../video/targets.js';
import type { FrameRate } from '../video/timing.js';

/** The lengths of the picture's shorter side that the page can be drawn at. */
export const DETAILS = [360, 540, 720, 1080] as const;
export const MAX_SONG_MEGABYTES = 2048;

/** All that has been chosen in the page. */
export interface Choices {
  songId: string;
  /** The name of one of the session's looks. */
  look: string;
  /** Laid over the look, as a preset file is over the one it extends. */
  changes: Fields;
  seed: number;
  target?: TargetName;
  gridEdits: GridEdit[];
  detail: (typeof DETAILS)[number];
}

export interface Look {
  /** As `--preset` takes it. */
  name: string;
  preset: Preset;
}

/** Sent when the page connects, and again when the song or the preset file changes. */
export interface Session {
  songName: string;
  songKind: 'demo' | 'named' | 'dropped';
  looks: Look[];
  /** What is wrong with the preset file as it is on disk. Its look is then the last one that was right. */
  presetProblem?: string;
  /** The last that the server was told. */
  choices: Choices;
  /** The picture without a target. */
  plainSize: Size;
}

/** The parts of a Show that only the server can make. */
export interface Staging extends Pick<Show, 'width' | 'height' | 'safeArea' | 'transparent' | 'loop'> {
  score: Score;
  songId: string;
  scoreKey: string;
  assets: Assets;
  assetsKey: string;
  videoSize: Size;
  rate: FrameRate;
  quality: Quality;
  /** The stretch that a render covers. */
  excerpt: Span;
  notes: string[];
}

/** Leaves out the bulky parts whose keys the page said it has. */
export type StagingUpdate = Omit<Staging, 'score' | 'assets'> & Partial<Pick<Staging, 'score' | 'assets'>>;

export interface CommandReply {
  command: string;
  /** The file that holds the edited beats, if they were edited. */
  beatsFile?: string;
}

/** Nothing was written: ask again with `replace` if the user agrees. */
export interface NameTaken {
  taken: string;
}

export type RenderState =
  | { status: 'idle' | 'cancelled' }
  | { status: 'running'; name: string; progress?: Progress }
  | { status: 'done'; path: string; elapsedSeconds: number }
  | { status: 'failed'; message: string };

export interface Events {
  session: Session;
  render: RenderState;
}
