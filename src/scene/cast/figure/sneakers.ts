import type { Vector3 } from 'three';
import type { Side } from '../../../dance/body/kinematics.js';
import { boneOf, chain } from './bones.js';
import { type Loft, loft, type Ring } from './loft.js';
import type { Skin, Surface } from './surface.js';

/** A level slice of the shoe, by where its heel and its toe end. */
function slice(at: number, width: number, heel: number, toe: number, more: Partial<Ring> = {}): Ring {
  return { at, width, depth: (toe - heel) / 2, ahead: (toe + heel) / 2, ...more };
}

const LACES_TURN = 0.08;
/** Where the sole creases, under the ball of the foot. */
const CREASE_TURN = 0.185;

export function sneaker(side: Side, plain: boolean): Surface[] {
  const swatch = side ? 'right' : 'left';
  const [foot, toes] = [boneOf(side, 'Foot'), boneOf(side, 'Toes')];
  const last: Omit<Loft, 'rings'> = {
    origin: [0.1, 0, 0],
    boxiness: 0.24,
    mirrored: side === 1,
    slack: 1.15,
    seams: [-CREASE_TURN, -LACES_TURN, LACES_TURN, CREASE_TURN],
    // Wider at the ball than at the heel.
    warp(point) {
      point.x *= 1 + point.z * 0.75;
    },
    skinAt: ({ y, z }: Vector3): Skin =>
      z > 0.1 ? chain(z, foot, [toes, 0.1, 0.17]) : chain(y, foot, [boneOf(side, 'LowerLeg'), 0.1, 0.22]),
  };
  const sole = loft({
    ...last,
    rings: [
      slice(0, 0.072, -0.094, 0.246, { swatch: 'soles', shade: 0.8 }),
      slice(0.022, 0.077, -0.1, 0.253),
      slice(0.046, 0.071, -0.093, 0.245),
    ],
  });
  const tread = loft({
    ...last,
    columnsFrom: sole,
    rings: [slice(0, 0, 0.076, 0.076, { swatch: 'trim' }), slice(0, 0.072, -0.094, 0.246)],
  });
  const edge = !plain;
  const upper = loft({
    ...last,
    columnsFrom: sole,
    rings: [
      slice(0.046, 0.071, -0.093, 0.245, { swatch, shade: 0.75 }),
      slice(0.086, 0.068, -0.091, 0.226, { edge: true }),
      slice(0.108, 0.064, -0.087, 0.172, { edge }),
      slice(0.118, 0.063, -0.085, 0.147, { edge: true }),
      slice(0.128, 0.062, -0.083, 0.128, { edge }),
      slice(0.144, 0.061, -0.08, 0.106, { edge }),
      slice(0.162, 0.062, -0.078, 0.092, { swatch: 'soles' }),
      slice(0.186, 0.064, -0.077, 0.086, { edge: true }),
      slice(0.19, 0.04, -0.045, 0.045, { shade: 0.6 }),
    ],
    pattern: (turn, ring) => (edge && Math.abs(turn) < LACES_TURN && (ring === 2 || ring === 4) ? 'soles' : undefined),
  });
  return [upper, sole, tread];
}
