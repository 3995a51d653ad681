import { Quaternion, ShapeUtils, Vector2, Vector3 } from 'three';
import type { Loading } from '../loading.js';
import { readMaterials } from './mtl.js';
import { COLOR, checkTriangleCount, NORMAL, type Patch, UV } from './soup.js';
import { statementsOf, wordsOf } from './statements.js';

const MAX_FACE_CORNERS = 5000;
const MAX_LIBRARIES = 16;

/** Splits a face into triangles that keep its winding, as positions in its list. A letter's outline is concave. */
function triangulate(corners: number[][], positions: number[]): number[] {
  if (corners.length === 3) return [0, 1, 2];
  const points = corners.map(([at]) => new Vector3().fromArray(positions, at * 3));
  const facing = new Vector3();
  for (const [at, point] of points.entries()) facing.add(point.clone().cross(points[(at + 1) % points.length]));
  const toFront = new Quaternion().setFromUnitVectors(facing.normalize(), new Vector3(0, 0, 1));
  const outline = points.map((point) => new Vector2().copy(point.applyQuaternion(toFront)));
  return ShapeUtils.triangulateShape(outline, []).flat();
}

/** Reads Wavefront OBJ: polygons, texture coordinates, normals, vertex colours and materials. */
export async function readObj(bytes: Buffer, path: string, loading: Loading): Promise<Patch[]> {
  const source = `The mesh ${path}`;
  const [positions, colors, uvs, normals]: number[][] = [[], [], [], []];
  const libraries = new Set<string>();
  /** By material: the position, texture coordinate and normal of each corner, or -1. */
  const groups = new Map<string, number[]>([['', []]]);
  let [group, triangles] = [groups.get('') as number[], 0];
  for (const { keyword, rest, numbers, refuse } of statementsOf(bytes, source)) {
    if (keyword === 'v') {
      const values = numbers(3);
      const color = values.length >= 6 ? values.slice(3, 6) : [1, 1, 1];
      positions.push(values[0], values[1], values[2]);
      colors.push(...(Math.max(...color) > 1 ? color.map((byte) => byte / 255) : color));
    } else if (keyword === 'vt') {
      const [u, v = 0] = numbers(1);
      uvs.push(u, 1 - v);
    } else if (keyword === 'vn') normals.push(...numbers(3).slice(0, 3));
    else if (keyword === 'mtllib') {
      // A name may hold spaces, and a line several names.
      for (const name of rest.replaceAll('"', '').split(/(?<=\.mtl)\s+/i)) libraries.add(name);
      if (libraries.size > MAX_LIBRARIES) refuse(`it names over ${MAX_LIBRARIES} material files`);
    } else if (keyword === 'usemtl') {
      group = groups.get(rest) ?? [];
      groups.set(rest, group);
    } else if (keyword === 'f') {
      const words = wordsOf(rest);
      if (words.length < 3 || words.length > MAX_FACE_CORNERS) refuse(`a face needs 3 to ${MAX_FACE_CORNERS} corners`);
      const counts = [positions.length / 3, uvs.length / 2, normals.length / 3];
      const corners = words.map((word) => {
        const fields = word.split('/');
        return counts.map((count, kind) => {
          const index = Number(fields[kind]) + (fields[kind]?.startsWith('-') ? count : -1);
          if (Number.isInteger(index) && index >= 0 && index < count) return index;
          return kind > 0 ? -1 : refuse(`there is no vertex ${JSON.stringify(fields[0].slice(0, 20))}`);
        });
      });
      triangles += corners.length - 2;
      checkTriangleCount(triangles, source);
      for (const at of triangulate(corners, positions)) group.push(...corners[at]);
    }
  }
  const materials = await readMaterials(path, [...libraries], loading);
  return [...groups].map(([name, corners]) => {
    const { color, mirror, loadTexture } = materials.get(name) ?? { color: [1, 1, 1], mirror: 0 };
    const read: Patch['read'] = (corner, vertex) => {
      const [point, uv, normal] = [corners[corner * 3], corners[corner * 3 + 1], corners[corner * 3 + 2]];
      for (let axis = 0; axis < 3; axis++) {
        vertex[axis] = positions[point * 3 + axis];
        vertex[NORMAL + axis] = normals[normal * 3 + axis] ?? 0;
        // Exporters leave Kd grey or black under a texture.
        vertex[COLOR + axis] = colors[point * 3 + axis] * (loadTexture ? 1 : color[axis]);
      }
      vertex[COLOR + 3] = mirror;
      if (loadTexture && uv >= 0) vertex.set([uvs[uv * 2], uvs[uv * 2 + 1]], UV);
    };
    return { triangles: corners.length / 9, read, loadTexture };
  });
}
