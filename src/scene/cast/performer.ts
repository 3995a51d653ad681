import { BufferGeometry, Mesh, type Sphere } from 'three';
import type { Pose } from '../../dance/skeleton.js';
import type { Moment } from '../../show/moment.js';
import type { MaterialRecipe } from '../material.js';
import type { SceneContext } from '../part.js';
import type { PlacedBones } from './skinning.js';

/** A standing foot, in metres. */
export interface Footprint {
  length: number;
  /** From the ankle to the middle of the sole. */
  ahead: number;
  ankleHeight: number;
}

/** One body on the stage. */
export interface Performer {
  solids: Mesh[];
  reflection: Mesh;
  footprint: Footprint;
  /** One for each bone, as `ballsRound` gives them. */
  balls: readonly Sphere[];
  placed: PlacedBones;
  place(pose: Pose): void;
  /** Makes the meshes ready to draw as last placed, at this size on the screen. */
  dress(moment: Moment, pixelsPerMetre: number): void;
}

/** Levels of detail, each made when first needed and shared by the whole cast. */
export interface Wardrobe {
  geometry(key: string, make: () => BufferGeometry): BufferGeometry;
  dispose(): void;
}

export function createWardrobe(): Wardrobe {
  const made = new Map<string, BufferGeometry>();
  return {
    geometry(key, make) {
      const geometry = made.get(key) ?? make();
      made.set(key, geometry);
      return geometry;
    },
    dispose() {
      for (const geometry of made.values()) geometry.dispose();
    },
  };
}

/** A mesh that gets its geometry from the wardrobe. */
export function castMesh(context: SceneContext, layer: number, recipe: MaterialRecipe): Mesh {
  const mesh = new Mesh(new BufferGeometry(), context.material(recipe));
  mesh.renderOrder = layer;
  return mesh;
}
