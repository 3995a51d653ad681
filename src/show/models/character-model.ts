import type { Triple } from '../../maths/pinhole.js';
import type { Bitmap } from './bitmap.js';

/** Where each field starts in a vertex's row of numbers. `color` is as displayed, with alpha. */
export const ROW = { position: 0, normal: 3, uv: 6, color: 8, bones: 12, weights: 16, size: 20 } as const;

export interface CharacterBone {
  /** An earlier bone, or -1. */
  parent: number;
  position: Triple;
  /** The file has no such joint, so it turns with its parent. */
  absent?: boolean;
  /** Which of a hand's shapes curls it. */
  finger?: { side: 0 | 1; kind: 'thumb' | 'index' | 'others' };
}

export interface CharacterTexture {
  /** Premultiplied by alpha, unless its material is opaque. */
  bitmap: Bitmap;
  /** GL's wrapping modes, across and down. */
  wrap: [number, number];
  pixelated: boolean;
}

export interface CharacterMaterial {
  texture?: CharacterTexture;
  /** Less opaque pixels are holes. 0 for a solid surface. */
  cutoff: number;
  blended: boolean;
}

export interface CharacterLevel {
  /** How far it strays from the file's mesh. */
  errorMetres: number;
  /** Triangles for each material. A sheet that is seen from both sides is listed both ways round. */
  indices: Uint32Array[];
}

/** A user's character at rest, in metres, standing on y = 0 and facing +z. Its limbs may point any way. */
export interface CharacterModel {
  /** The dance's joints in their order, the left and right collarbones, then any fingers. */
  bones: CharacterBone[];
  /** How far a sole reaches behind its ankle and ahead of it. */
  sole: { heel: number; tip: number };
  /** Rows laid out as ROW says. */
  vertices: Float32Array;
  /** Red, green, blue and alpha of each vertex, texture included. */
  tints: Uint8Array;
  materials: CharacterMaterial[];
  /** From fine to coarse. */
  levels: CharacterLevel[];
}
