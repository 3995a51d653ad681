import type { Vector3 } from 'three';
import { SIDES, type Side } from '../../../dance/body/kinematics.js';
import { JOINT } from '../../../dance/skeleton.js';
import { clamp, lerp } from '../../../maths/scalar.js';
import type { HeadDesign } from '../../../show/settings/cast.js';
import { boneOf, HELMET_CENTRE, rigid } from './bones.js';
import { type Loft, loft, type Ring } from './loft.js';
import type { Surface } from './surface.js';

const RADII = { x: 0.228, y: 0.196, z: 0.205 };
/** How far the visor reaches from the middle of the face, in radians. */
const VISOR_REACH = { sideways: 0.98, up: 0.56, down: 0.7 };
const GASKET = 0.022;
const TAIL_LIGHT = [0.86, 0.885];
const QUARTERS = [-0.5, -0.25, 0, 0.25, 0.5];

/** The angle from the middle of the face to the visor's edge, `turn` clockwise from the top. */
function visorAngle(turn: number): number {
  const [x, y] = [Math.sin(turn * 2 * Math.PI), Math.cos(turn * 2 * Math.PI)];
  const power = y > 0 ? 2.7 : 2.9;
  const tall = y > 0 ? VISOR_REACH.up : VISOR_REACH.down;
  return (Math.abs(x / VISOR_REACH.sideways) ** power + Math.abs(y / tall) ** power) ** (-1 / power);
}

/** A point of the helmet, `angle` from the middle of the face. It is a ball with full cheeks. */
function helmetPoint(turn: number, angle: number, scale: number, result: Vector3): Vector3 {
  result.set(
    Math.sin(turn * 2 * Math.PI) * Math.sin(angle),
    Math.cos(turn * 2 * Math.PI) * Math.sin(angle),
    Math.cos(angle),
  );
  const { x, y, z } = result;
  const fullness = 1 + 0.2 * (x * x * y * y + y * y * z * z + z * z * x * x);
  result.x *= 1 - 0.06 * y;
  return result
    .multiply(RADII)
    .multiplyScalar(scale * fullness)
    .add(HELMET_CENTRE);
}

export const VISOR: Surface = {
  us: QUARTERS,
  vs: [0, 1],
  pointAt: (turn, v, result) => helmetPoint(turn, v * (visorAngle(turn) + 0.03), lerp(0.985, 0.955, v * v), result),
  swatchAt: () => 'visor',
  skinAt: rigid(JOINT.head),
};

const SHELL: Surface = {
  us: QUARTERS,
  vs: [0, GASKET, 0.06, ...TAIL_LIGHT, 1],
  pointAt: (turn, v, result) =>
    helmetPoint(turn, lerp(visorAngle(turn), Math.PI, v), 1 - 0.055 * (1 - clamp(v / 0.06)) ** 3, result),
  swatchAt: (_, v) => (v < GASKET ? 'jacket' : v < TAIL_LIGHT[0] ? 'helmet' : v < TAIL_LIGHT[1] ? 'lights' : 'trim'),
  skinAt: rigid(JOINT.head),
};

/** A loudspeaker of radius 1, from its back to the dome in its middle. */
const SPEAKER: readonly Ring[] = [
  { at: -0.52, width: 0, swatch: 'helmet' },
  { at: -0.38, width: 0.72 },
  { at: 0.05, width: 1 },
  { at: 0.38, width: 0.9 },
  { at: 0.42, width: 0.74, swatch: 'lights' },
  { at: 0.34, width: 0.6, swatch: 'trim' },
  { at: 0.16, width: 0.3, swatch: 'jacket', shade: 0.7 },
  { at: 0.32, width: 0 },
];

interface Ear extends Pick<Loft, 'axis' | 'front' | 'warp'> {
  /** From the helmet's centre. */
  x: number;
  y: number;
  radius: number;
}

const EARS: Record<HeadDesign, Ear> = {
  bear: { x: 0.168, y: 0.178, radius: 0.086, axis: [0.18, 0.05, 1] },
  koala: { x: 0.245, y: 0.095, radius: 0.112, axis: [0.4, 0, 1] },
  cat: {
    x: 0.142,
    y: 0.17,
    radius: 0.082,
    axis: [0.18, 0.05, 1],
    front: [0.5, 1, 0],
    warp(point) {
      point.x *= 1 - point.z * 6.5;
      point.z *= 1.4;
    },
  },
  bunny: {
    x: 0.115,
    y: 0.235,
    radius: 0.062,
    axis: [0.15, 0.1, 1],
    front: [0.3, 1, 0],
    warp(point) {
      point.z *= 1.9;
    },
  },
};

function ear(design: HeadDesign, side: Side): Surface {
  const { x, y, radius, ...shape } = EARS[design];
  return loft({
    front: [0, 1, 0],
    ...shape,
    origin: [x, HELMET_CENTRE.y + y, 0.005],
    mirrored: side === 1,
    rings: SPEAKER.map((ring) => ({ ...ring, at: ring.at * radius, width: ring.width * radius })),
    skinAt: rigid(boneOf(side, 'Ear')),
  });
}

/** All of a helmet but its visor. */
export function helmet(design: HeadDesign): Surface[] {
  return [SHELL, ...SIDES.map((side) => ear(design, side))];
}
