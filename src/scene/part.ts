import type { Object3D } from 'three';
import type { Moment } from '../show/moment.js';
import type { Performance } from '../show/performance.js';
import type { Coverage } from './coverage.js';
import type { Wash } from './finisher.js';
import type { MaterialMaker } from './material.js';
import type { PixelWorkspace } from './pixel-kernel.js';

/** What a part of the scene is built from. */
export interface SceneContext extends Pick<Performance, 'show' | 'plan' | 'clock' | 'dance'> {
  material: MaterialMaker;
  pixels: PixelWorkspace;
  /** What the set's floor is like: 0 is matt, 1 a mirror. Undefined where there is no floor to cast shadows on. */
  floorGloss: number | undefined;
}

/** Geometries, materials and textures (in uniforms) that hang under `object` are disposed of with the scene. */
export interface Part {
  object: Object3D;
  /** A set may paint the whole of `pixels.picture` as it updates, with smooth or with stepped edges. */
  paints?: 'smooth' | 'stepped';
  /** Sets everything that changes, from the moment alone. */
  update(moment: Moment): void;
  /** Adds every place where GL may give it a colour, as last updated. Without this, that is the whole picture. */
  cover?(coverage: Coverage): void;
  /** What it lays over the scene and under the text, as last updated. */
  washes?(): Wash[];
}

export function coverParts(parts: readonly Pick<Part, 'object' | 'cover'>[], coverage: Coverage): void {
  for (const part of parts.filter(({ object }) => object.visible)) {
    if (part.cover) part.cover(coverage);
    else coverage.addAll();
  }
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
  overlay: 30,
} as const;
