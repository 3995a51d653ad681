import { type BufferGeometry, Euler, Matrix4, type Vector3 } from 'three';
import type { Triple } from '../../../maths/pinhole.js';
import type { Paint } from './paints.js';

/** One shape in one paint. Furniture is a list of these, built standing on y = 0 and facing +z. */
export interface Piece {
  geometry: BufferGeometry;
  placement: Matrix4;
  /** A function is given each vertex before it is placed, and so is `motion.by`. */
  paint: Paint | ((point: Vector3) => Paint);
  /** Moves each vertex by so much, times one of the room's levels. */
  motion?: { level: number; by(point: Vector3): Triple };
  /** The level that scales its brightness. */
  blink?: number;
}

export type Pieces = (Piece | Pieces)[];

export function piece(geometry: BufferGeometry, paint: Piece['paint']): Piece {
  return { geometry, paint, placement: new Matrix4() };
}

export function flatten(pieces: Piece | Pieces): Piece[] {
  return Array.isArray(pieces) ? pieces.flatMap(flatten) : [pieces];
}

function transformed(matrix: Matrix4, pieces: Piece | Pieces): Piece[] {
  return flatten(pieces).map((each) => ({ ...each, placement: matrix.clone().multiply(each.placement) }));
}

/** Rolls about z, tips about x and turns about y, by radians and in that order, and then moves. */
export function put(pieces: Piece | Pieces, [x, y, z]: Triple, turn = 0, tip = 0, roll = 0): Piece[] {
  return transformed(
    new Matrix4().makeRotationFromEuler(new Euler(tip, turn, roll, 'YXZ')).setPosition(x, y, z),
    pieces,
  );
}

export function scaled(pieces: Piece | Pieces, scale: number): Piece[] {
  return transformed(new Matrix4().makeScale(scale, scale, scale), pieces);
}

export function moving(each: Piece, level: number, by: (point: Vector3) => Triple): Piece {
  return { ...each, motion: { level, by } };
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** Makes one for -1, the left, and one for 1. */
export function pair<T>(make: (side: number) => T): T[] {
  return [make(-1), make(1)];
}
