import type { Object3D } from 'three';
import type { Bitmap } from '../show/models/bitmap.js';
import type { Moment } from '../show/moment.js';
import type { Performance } from '../show/performance.js';
import type { MaterialMaker } from './material.js';

/** What a part of the scene is built from. */
export interface SceneContext extends Pick<Performance, 'show' | 'plan' | 'clock' | 'dance'> {
  material: MaterialMaker;
  /** Built from src/kernels/pixels.ts. */
  pixelKernel: WebAssembly.Module;
  /** What the set's floor is like: 0 is matt, 1 a mirror. Undefined where there is no floor to cast shadows on. */
  floorGloss: number | undefined;
}

/** Geometries, materials and textures (in uniforms) that hang under `object` are disposed of with the scene. */
export interface Part {
  object: Object3D;
  /** A set may paint the whole background itself, bottom row first. */
  underlay?: Bitmap;
  /** For an underlay with stepped edges, which multisampling does not reach. */
  smoothUnderlay?(): void;
  /** Sets everything that changes, from the moment alone. */
  update(moment: Moment): void;
}

/**
 * Values for `renderOrder`. Nothing else sorts the scene, and nothing is culled. The backdrop and the floor (y = 0)
 * write no depth, so reflections can be drawn below the floor.
 */
export const LAYER = {
  backdrop: -60,
  floor: -50,
  scenery: -40,
  reflection: -30,
  shadow: -20,
  solid: 0,
  confetti: 10,
  glow: 20,
  overlay: 30,
} as const;
