import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import { createRandom } from '../../../maths/random.js';
import { BREEZES, LEVEL } from './levels.js';
import { CLAY, CREAM, LEAVES, type Paint, plain } from './paints.js';
import { moving, type Piece, type Pieces, piece, put, times } from './pieces.js';
import { polygon, rod, turned } from './shapes.js';

/** Half a leaf's width along its length: a stalk, and then the blade. */
const LEAF_OUTLINE = [
  [0, 0.008],
  [0.42, 0.008],
  [0.5, 0.085],
  [0.63, 0.125],
  [0.78, 0.11],
  [0.91, 0.06],
  [1, 0.002],
];

/** Both faces of a leaf that rises and arches over towards +z. */
function leaf(paint: Paint, length: number, arch: number, breeze: number): Piece[] {
  return [1, -1].map((face) => {
    const geometry = new ParametricGeometry(
      (across, step, point) => {
        const [along, half] =
          LEAF_OUTLINE[Math.min(LEAF_OUTLINE.length - 1, Math.round(step * (LEAF_OUTLINE.length - 1)))];
        const bend = arch * along * along * 0.7 + arch * along * 0.3;
        const x = face * (2 * across - 1) * half;
        point
          .set(x, along * Math.cos(bend * 0.6), along * Math.sin(bend * 0.6) - 0.3 * Math.abs(x))
          .multiplyScalar(length);
      },
      2,
      LEAF_OUTLINE.length - 1,
    );
    geometry.computeVertexNormals();
    return moving(piece(geometry, paint), LEVEL.breeze + breeze, ({ y, z }) => [0.02 * y * y, -0.03 * z, 0]);
  });
}

/** About 1.4 metres tall. */
export function pottedPlant(leaves: number, name: string): Pieces {
  const random = createRandom(0, name);
  const pot = random.pick([CLAY, CREAM]);
  return [
    times(leaves, (at) => {
      const age = at / leaves;
      const blades = leaf(random.pick(LEAVES), random.between(1, 1.2) - 0.35 * age, 0.35 + 1.3 * age, at % BREEZES);
      return put(blades, [0, 0.3, 0], at * 2.4);
    }),
    turned(pot, [0.13, 0, 0.19, 0.08, 0.21, 0.36, 0.195, 0.37, 0.18, 0.33], leaves > 8 ? 14 : 8),
    turned(plain('#35241c'), [0.2, 0.34, 0, 0.35], 8),
  ];
}

/** Trails all round a pot whose cord ends one metre above it. */
export function hangingPlant(name: string): Pieces {
  const random = createRandom(0, name);
  const outline = [0, 0.02, -0.04, 0, -0.042, -0.04, 0, -0.1, 0.042, -0.04, 0.04, 0];
  const strands = times(9, (strand) => {
    const blades = times(Math.round(random.between(3, 10)), (at) => {
      const blade = polygon(random.pick(LEAVES), outline);
      const side = at % 2 ? 1 : -1;
      const faces = [blade, put(blade, [0, 0, 0], Math.PI)];
      return put(faces, [side * 0.02, 0.26 - at * 0.075, at ? 0.17 : 0.1], side * 0.4, at ? -0.2 : -0.9, side * 0.6);
    });
    return put(blades, [0, 0, 0], strand * 0.7);
  });
  return [strands, turned(CREAM, [0, 0, 0.11, 0.03, 0.15, 0.12, 0.14, 0.2, 0, 0.2], 10), rod(CREAM, 0.006, 1)];
}
