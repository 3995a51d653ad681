import type { ConfettiCue } from '../confetti/cues.js';
import type { Palette } from './settings/palette.js';
import type { Span } from './show.js';

export type ShotKind = 'wide' | 'full' | 'medium' | 'low' | 'close' | 'orbit' | 'high' | 'guest';

/** A camera placed around its subject, in terms that hold at any aspect ratio. */
export interface Framing {
  /** The box, in metres, that must stay in the picture. */
  width: number;
  height: number;
  /** The height above the floor of the box's centre. */
  aim: number;
  /** How far the box's centre lies to the right of the lead dancer. */
  offset: number;
  azimuthDegrees: number;
  elevationDegrees: number;
  fovDegrees: number;
  rollDegrees: number;
}

export interface Shot extends Span {
  kind: ShotKind;
  from: Framing;
  to: Framing;
  /** Backing dancers come and go only on cuts. */
  crew: boolean;
  /** How hard the camera is knocked as the shot begins, from 0 to 1. */
  kick: number;
}

/** How the stage is lit through one section. */
export interface Look extends Span {
  palette: Palette;
  /** From 0, a dark stage, to 1, everything on. */
  lightFrom: number;
  lightTo: number;
  /** A whole number that picks the patterns of the lights and the floor. Repeats of a section share it. */
  pattern: number;
}

/** What the video does, as plain data. Shots tile the song, and so do looks. */
export interface Plan {
  /** From 0 for a gentle song to 1 for a pounding one. It picks the colours and the scenery's shapes. */
  fierceness: number;
  shots: Shot[];
  looks: Look[];
  confetti: ConfettiCue[];
  /** When the prop visits. */
  visits: Span[];
}
