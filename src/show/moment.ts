import type { Pose } from '../dance/skeleton.js';
import type { PaletteRole } from '../maths/fields.js';
import type { Pinhole, Triple } from '../maths/pinhole.js';
import type { Music } from '../score/music.js';
import type { Span } from './show.js';

/** Where the prop is. */
export interface PropPlacement {
  /** Its centre. The floor is y = 0. */
  position: Triple;
  /** Its longest side, in metres. */
  size: number;
  /** This whole appearance. */
  visit: Span;
}

/** The state of the show at one time: all that the scene needs to draw it. */
export interface Moment {
  seconds: number;
  music: Music;
  camera: Pinhole;
  /** Red, green and blue from 0 to 1, as displayed. */
  palette: Record<PaletteRole, Triple>;
  /** From 0, a dark stage, to 1, everything on. */
  light: number;
  /** Picks the patterns of the lights and the floor. */
  pattern: number;
  /** The whole song's character, from 0, calm, to 1. */
  fierceness: number;
  /** From 0 to 1 as the ending fades to black. */
  blackout: number;
  /** The dancers on stage, the lead first. */
  poses: Pose[];
  prop?: PropPlacement;
}
