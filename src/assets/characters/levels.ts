import { MeshoptEncoder, MeshoptSimplifier } from 'meshoptimizer';
import {
  type CharacterBone,
  type CharacterMaterial,
  type CharacterModel,
  ROW,
} from '../../show/models/character-model.js';
import { texelAt } from './materials.js';
import type { WeldedMesh } from './weld.js';

/** How far each level may stray, in metres, and how many triangles it should have at most. */
const LEVELS = [
  [0.0008, 24_000],
  [0.0014, 14_000],
  [0.0024, 8000],
  [0.004, 5000],
  [0.007, 3000],
  [0.012, 1800],
  [0.022, 1000],
];
/** To meet its count of triangles, a level may stray this many times further. */
const MOST_OVERRUN = 3;
/** What a change in each attribute counts for: normal, colour, place in the texture, and the middle of the bones that move it. */
const WEIGHTS = [0.25, 0.25, 0.25, 1, 1, 1, 10, 10, 4, 4, 4];
const PROTECT_SEAM = 2;

function attributesOf({ rows }: WeldedMesh, tints: Uint8Array, bones: readonly CharacterBone[]): Float32Array {
  return new Float32Array((rows.length / ROW.size) * WEIGHTS.length).map((_, at) => {
    const [vertex, field] = [Math.floor(at / WEIGHTS.length), at % WEIGHTS.length];
    const row = vertex * ROW.size;
    if (field < 3) return rows[row + ROW.normal + field];
    if (field < 6) return tints[vertex * 4 + field - 3] / 255;
    if (field < 8) return rows[row + ROW.uv + field - 6];
    let sum = 0;
    for (let slot = row; slot < row + 4; slot++)
      sum += rows[slot + ROW.weights] * bones[rows[slot + ROW.bones]].position[field - 8];
    return sum;
  });
}

/** Creases may be smoothed away, but never a border between materials, colours or islands of a texture. */
function seamsOf({ rows, places, materials }: WeldedMesh): Uint8Array {
  const seams = new Uint8Array(places.length);
  places.forEach((place, vertex) => {
    let differs = materials[place] !== materials[vertex];
    for (let at = ROW.uv; at < ROW.bones; at++)
      differs ||= Math.abs(rows[place * ROW.size + at] - rows[vertex * ROW.size + at]) > 1e-4;
    if (differs) seams[place] = PROTECT_SEAM;
  });
  return seams.map((_, vertex) => seams[places[vertex]]);
}

function tintsOf({ rows, materials: chosen }: WeldedMesh, materials: readonly CharacterMaterial[]): Uint8Array {
  const tints = new Uint8ClampedArray(chosen.length * 4);
  chosen.forEach((material, vertex) => {
    const { texture, cutoff } = materials[material];
    const row = vertex * ROW.size;
    const texel = texture ? texelAt(texture, rows[row + ROW.uv], rows[row + ROW.uv + 1]) : 0;
    for (let channel = 0; channel < (cutoff > 0 ? 4 : 3); channel++) {
      tints[vertex * 4 + channel] = rows[row + ROW.color + channel] * (texture?.bitmap.data[texel + channel] ?? 255);
    }
    if (cutoff === 0) tints[vertex * 4 + 3] = 255;
  });
  return new Uint8Array(tints.buffer);
}

/** Simplifies a mesh step by step. Every level draws from one list of vertices. */
export function levelsOf(
  mesh: WeldedMesh,
  materials: readonly CharacterMaterial[],
  bones: readonly CharacterBone[],
): Pick<CharacterModel, 'vertices' | 'tints' | 'levels'> {
  const tints = tintsOf(mesh, materials);
  const [attributes, seams] = [attributesOf(mesh, tints, bones), seamsOf(mesh)];
  const simplify = (indices: Uint32Array, triangles: number, error: number): Uint32Array =>
    indices.length <= triangles * 3
      ? indices
      : MeshoptSimplifier.simplifyWithAttributes(
          indices,
          mesh.rows,
          ROW.size,
          attributes,
          WEIGHTS.length,
          WEIGHTS,
          seams,
          triangles * 3,
          error,
          ['ErrorAbsolute', 'Permissive', 'Prune'],
        )[0];
  let { indices } = mesh;
  const lists = LEVELS.map(([error, triangles]) => {
    indices = simplify(simplify(indices, 0, error), triangles, error * MOST_OVERRUN);
    return indices;
  });
  // Coarser levels use no vertex that the finest has dropped. The new order also keeps neighbours together.
  const [newPlaces, count] = MeshoptEncoder.reorderMesh(lists[0].slice(), true, false);
  const [vertices, keptTints] = [new Float32Array(count * ROW.size), new Uint8Array(count * 4)];
  for (const vertex of new Set(lists[0])) {
    vertices.set(mesh.rows.subarray(vertex * ROW.size, (vertex + 1) * ROW.size), newPlaces[vertex] * ROW.size);
    keptTints.set(tints.subarray(vertex * 4, vertex * 4 + 4), newPlaces[vertex] * 4);
  }
  const levels = lists.map((list, level) => {
    const byMaterial = materials.map((): number[][] => []);
    for (let at = 0; at < list.length; at += 3) {
      const corners = [newPlaces[list[at]], newPlaces[list[at + 1]], newPlaces[list[at + 2]]];
      byMaterial[mesh.materials[list[at]]].push(
        mesh.twoSided[list[at]] ? [...corners, ...corners.toReversed()] : corners,
      );
    }
    const inOrder = (triangles: number[][]): number[] =>
      triangles.sort((a, b) => Math.max(...a) - Math.max(...b)).flat();
    return {
      errorMetres: LEVELS[level][0],
      indices: byMaterial.map((triangles) => Uint32Array.from(inOrder(triangles))),
    };
  });
  return { vertices, tints: keptTints, levels };
}
