import { MeshoptSimplifier } from 'meshoptimizer';
import { Vector3 } from 'three';
import { ROW } from '../../show/models/character-model.js';
import type { BodyPiece } from './body.js';

/** How many vertices in one place are compared with a new one. */
const MOST_COMPARED = 32;
/** A shell whose openings' length squared is under this many times its area never shows its inside. */
const MOST_OPENNESS = 0.6;

export interface WeldedMesh {
  rows: Float32Array;
  indices: Uint32Array;
  /** For each vertex: its material, the first vertex in the same place, and whether its back can be seen. */
  materials: Uint16Array;
  places: Uint32Array;
  twoSided: Uint8Array;
}

function sameRow(rows: Float32Array, one: number, other: number): boolean {
  for (let at = ROW.normal; at < ROW.size; at++) {
    if (Math.abs(rows[one * ROW.size + at] - rows[other * ROW.size + at]) > 1e-5) return false;
  }
  return true;
}

/** Exporters mark most materials two-sided, which doubles the cost of drawing. Closed shells do not need it. */
function closeShells({ rows, indices, places, twoSided }: WeldedMesh): void {
  const links = Uint32Array.from(places.keys());
  const shellOf = (vertex: number): number => {
    let at = places[vertex];
    while (links[at] !== at) at = links[at] = links[links[at]];
    return at;
  };
  const edgeKey = (from: number, to: number): number => places[from] * places.length + places[to];
  const next = (at: number): number => indices[at % 3 === 2 ? at - 2 : at + 1];
  const edges = new Set<number>();
  indices.forEach((vertex, at) => {
    edges.add(edgeKey(vertex, next(at)));
    links[shellOf(vertex)] = shellOf(next(at));
  });
  const [border, area, volume] = [0, 0, 0].map(() => new Float64Array(places.length));
  const [a, b, c, origin] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  indices.forEach((vertex, at) => {
    const shell = shellOf(vertex);
    b.fromArray(rows, next(at) * ROW.size).sub(a.fromArray(rows, vertex * ROW.size));
    if (!edges.has(edgeKey(next(at), vertex))) border[shell] += b.length();
    if (at % 3 > 0) return;
    b.cross(c.fromArray(rows, indices[at + 2] * ROW.size).sub(a));
    area[shell] += b.length() / 2;
    volume[shell] += b.dot(a.sub(origin.fromArray(rows, shell * ROW.size)));
  });
  for (const vertex of places.keys()) {
    const shell = shellOf(vertex);
    if (volume[shell] > 0 && border[shell] ** 2 < MOST_OPENNESS * area[shell]) twoSided[vertex] = 0;
  }
}

/** Joins pieces into one mesh in which equal vertices are one. `chosen` is each piece's material. */
export function weld(pieces: readonly BodyPiece[], chosen: readonly number[]): WeldedMesh {
  const count = pieces.reduce((sum, { rows }) => sum + rows.length / ROW.size, 0);
  const rows = new Float32Array(count * ROW.size);
  const indices = new Uint32Array(pieces.reduce((sum, piece) => sum + piece.indices.length, 0));
  const [materials, twoSided] = [new Uint16Array(count), new Uint8Array(count)];
  let [first, corner] = [0, 0];
  for (const [at, piece] of pieces.entries()) {
    const end = first + piece.rows.length / ROW.size;
    rows.set(piece.rows, first * ROW.size);
    for (const vertex of piece.indices) indices[corner++] = first + vertex;
    materials.fill(chosen[at], first, end);
    twoSided.fill(Number(piece.material.twoSided), first, end);
    first = end;
  }
  const places = MeshoptSimplifier.generatePositionRemap(rows, ROW.size);
  const [latest, earlier] = [new Int32Array(count).fill(-1), new Int32Array(count)];
  const twins = places.map((place, vertex) => {
    for (let other = latest[place], tries = 0; other >= 0 && tries < MOST_COMPARED; other = earlier[other], tries++) {
      if (materials[other] === materials[vertex] && sameRow(rows, vertex, other)) return other;
    }
    [earlier[vertex], latest[place]] = [latest[place], vertex];
    return vertex;
  });
  const mesh = { rows, indices: indices.map((vertex) => twins[vertex]), materials, places, twoSided };
  if (twoSided.includes(1)) closeShells(mesh);
  return mesh;
}
