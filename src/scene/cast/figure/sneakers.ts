import type { Vector3 } from 'three';
import type { Side } from '../../../dance/body/kinematics.js';
import { boneOf, chain } from './bones.js';
import { type Loft, loft, type Ring } from './loft.js';
import type { Skin, Surface } from './surface.js';

/** A level slice of the shoe, by where its heel and its toe end. */
function slice(at: number, width: number, heel: number, toe: number, more: Partial<Ring> = {}): Ring {
  return { at, width, depth: (toe - heel) / 2, ahead: (toe + heel) / 2, ...more };
}

const LACES_TURN = 0.075;
/** Where the sole creases, under the ball of the foot. */
const CREASE_TURNS = [0.16, 0.225];

export function sneaker(side: Side): Surface[] {
  const swatch = side ? 'right' : 'left';
  const [foot, toes] = [boneOf(side, 'Foot'), boneOf(side, 'Toes')];
  const last: Omit<Loft, 'rings'> = {
    origin: [0.1, 0, 0],
    boxiness: 0.24,
    mirrored: side === 1,
    seams: [LACES_TURN, ...CREASE_TURNS].flatMap((turn) => [-turn, turn]).sort((a, b) => a - b),
    // Wider at the ball than at the heel.
    warp(point) {
      point.x *= 1 + point.z * 0.75;
    },
    skinAt: ({ y, z }: Vector3): Skin =>
      z > 0.1 ? chain(z, foot, [toes, 0.1, 0.17]) : chain(y, foot, [boneOf(side, 'LowerLeg'), 0.1, 0.22]),
  };
  const tread = loft({
    ...last,
    rings: [slice(0, 0, 0.075, 0.075, { swatch: 'trim' }), slice(0, 0.068, -0.09, 0.24)],
  });
  const sole = loft({
    ...last,
    rings: [
      slice(0, 0.068, -0.09, 0.24, { swatch: 'trim' }),
      slice(0.012, 0.074, -0.098, 0.25, { swatch: 'soles' }),
      slice(0.04, 0.073, -0.097, 0.25),
      slice(0.05, 0.064, -0.086, 0.238),
    ],
  });
  const upper = loft({
    ...last,
    rings: [
      slice(0.046, 0.066, -0.088, 0.24, { swatch, shade: 0.8 }),
      slice(0.082, 0.065, -0.089, 0.226, { edge: true }),
      slice(0.106, 0.061, -0.085, 0.168, { edge: true }),
      slice(0.118, 0.06, -0.082, 0.14, { edge: true }),
      slice(0.128, 0.059, -0.08, 0.121, { edge: true }),
      slice(0.145, 0.058, -0.076, 0.098, { edge: true }),
      slice(0.162, 0.06, -0.074, 0.084, { swatch: 'soles' }),
      slice(0.186, 0.063, -0.074, 0.08),
      slice(0.192, 0.04, -0.045, 0.045, { shade: 0.6 }),
    ],
    pattern: (turn, ring) => (Math.abs(turn) < LACES_TURN && (ring === 2 || ring === 4) ? 'soles' : undefined),
  });
  return [upper, sole, tread];
}
