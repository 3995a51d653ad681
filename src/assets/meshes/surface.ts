import { MeshoptSimplifier } from 'meshoptimizer';
import { Vector3 } from 'three';
import { createWelder, NORMAL, type Soup, STRIDE, vertexOf } from './soup.js';

/** Faces that meet more sharply than this keep a hard edge. */
const CREASE_COSINE = Math.cos((42 * Math.PI) / 180);
/** Only so many faces round one point are compared, which keeps the work linear on a fan. */
const MOST_NEIGHBOURS = 128;

/** For each vertex, the first one that is in the same place. */
const placesOf = ({ vertices }: Soup): Uint32Array => MeshoptSimplifier.generatePositionRemap(vertices, STRIDE);

/** Each triangle's normal, twice as long as its area. */
function faceNormals({ vertices, indices }: Soup): Vector3[] {
  const cornerAt = (corner: number): Vector3 => new Vector3().fromArray(vertices, indices[corner] * STRIDE);
  return Array.from({ length: indices.length / 3 }, (_, face) => {
    const first = cornerAt(face * 3);
    return cornerAt(face * 3 + 1)
      .sub(first)
      .cross(cornerAt(face * 3 + 2).sub(first));
  });
}

/** Whether the mesh has no holes and faces one way. If that way is inwards, it is turned inside out. */
export function makeSolid(soup: Soup): boolean {
  const { vertices, indices } = soup;
  const places = placesOf(soup);
  const unmatched = new Map<number, number>();
  indices.forEach((vertex, corner) => {
    const [from, to] = [places[vertex], places[indices[corner % 3 === 2 ? corner - 2 : corner + 1]]];
    const edge = Math.min(from, to) * places.length + Math.max(from, to);
    unmatched.set(edge, (unmatched.get(edge) ?? 0) + Math.sign(to - from));
  });
  if ([...unmatched.values()].some(Boolean)) return false;
  // Parts of one file can face different ways, and then neither side may be left out.
  const parents = places.slice();
  const partOf = (vertex: number): number => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  indices.forEach((vertex, corner) => {
    parents[partOf(vertex)] = partOf(indices[corner - (corner % 3)]);
  });
  const volumes = new Map<number, number>();
  faceNormals(soup).forEach((normal, face) => {
    const [vertex, part] = [indices[face * 3], partOf(indices[face * 3])];
    volumes.set(part, (volumes.get(part) ?? 0) + normal.dot(new Vector3().fromArray(vertices, vertex * STRIDE)));
  });
  if ([...volumes.values()].every((volume) => volume < 0)) indices.reverse();
  else if ([...volumes.values()].some((volume) => volume < -1e-9)) return false;
  return true;
}

/** Gives a normal to each corner without one: smooth across gentle edges, and weighted by area so that flats stay flat. */
export function withNormals(soup: Soup): Soup {
  const places = placesOf(soup);
  const faces = faceNormals(soup);
  const directions = faces.map((normal) => normal.clone().normalize());
  const around = new Map<number, number[]>();
  soup.indices.forEach((vertex, corner) => {
    const neighbours = around.get(places[vertex]) ?? [];
    if (neighbours.length < MOST_NEIGHBOURS) neighbours.push(Math.floor(corner / 3));
    around.set(places[vertex], neighbours);
  });
  const [welder, normal] = [createWelder(), new Vector3()];
  soup.indices.forEach((index, corner) => {
    const [vertex, face] = [vertexOf(soup, index).slice(), Math.floor(corner / 3)];
    if (normal.fromArray(vertex, NORMAL).lengthSq() === 0)
      for (const other of around.get(places[index]) ?? [])
        if (directions[other].dot(directions[face]) > CREASE_COSINE) normal.add(faces[other]);
    if (normal.lengthSq() === 0) normal.copy(directions[face].lengthSq() > 0 ? directions[face] : new Vector3(0, 0, 1));
    normal.normalize().toArray(vertex, NORMAL);
    welder.add(vertex);
  });
  return welder.finish();
}
