import type { BufferGeometry, Color, Matrix3, Matrix4 } from 'three';
import { InputError } from '../../errors.js';
import type { BoneRole } from '../../show/settings/cast.js';

export interface RigTexture {
  name: string;
  /** An encoded picture. Textures that show the same one share this object. */
  bytes: Uint8Array;
  /** GL's wrapping modes, across and down. */
  wrap: [number, number];
  pixelated: boolean;
  /** From the geometry's `uv` to the picture, whose v is 0 at the top. */
  transform: Matrix3;
}

export interface RigMaterial {
  color: Color;
  opacity: number;
  texture?: RigTexture;
  cutoff: number;
  blended: boolean;
  twoSided: boolean;
}

export interface RigSkin {
  joints: number[];
  inverseBinds: Matrix4[];
}

export interface RigPiece {
  node: number;
  /** `position`, and any of `normal`, `uv`, `color`, `skinIndex` and `skinWeight`. */
  geometry: BufferGeometry;
  indices: Uint32Array;
  skin?: RigSkin;
  material: RigMaterial;
}

/** The node that plays each part of the body. */
export type BoneMap = Partial<Record<BoneRole, number>>;

/** A model as its file has it, whatever the format. */
export interface Rig {
  /** Parents come first; a root's parent is -1. */
  nodes: { name: string; parent: number; local: Matrix4 }[];
  pieces: RigPiece[];
  /** The humanoid bones, where the file itself says which they are. */
  declared?: BoneMap;
}

export const GL_REPEAT = 10497;
export const GL_CLAMP = 33071;

const MAX_TRIANGLES = 1_000_000;

/** `corners` has a count for each mesh on each node, since a small file can show one mesh many times. */
export function checkSize(corners: readonly number[], path: string): void {
  if (corners.reduce((sum, count) => sum + count, 0) / 3 > MAX_TRIANGLES) {
    throw new InputError(
      `The character ${path} has over ${MAX_TRIANGLES.toLocaleString('en')} triangles. Simplify it.`,
    );
  }
}
