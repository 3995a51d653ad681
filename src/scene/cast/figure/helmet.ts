import type { Vector3 } from 'three';
import { SIDES, type Side } from '../../../dance/body/kinematics.js';
import { JOINT } from '../../../dance/skeleton.js';
import { lerp } from '../../../maths/scalar.js';
import type { HeadDesign } from '../../../show/settings/cast.js';
import { boneOf, HELMET_CENTRE, rigid } from './bones.js';
import { type Loft, loft, type Ring } from './loft.js';
import type { Surface } from './surface.js';

const RADII = { x: 0.228, y: 0.196, z: 0.205 };
/** How far the visor reaches from the middle of the face, in radians. */
const VISOR_REACH = { sideways: 0.98, up: 0.56, down: 0.7 };
/** The raised rim of the visor, in radians. */
const RIM = 0.075;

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

const ON_HEAD = { us: [-0.5, 0, 0.5], vs: [0, 1], skinAt: rigid(JOINT.head), slack: 0.6 };

const SHELL: Surface = {
  ...ON_HEAD,
  pointAt: (turn, v, result) => helmetPoint(turn, lerp(visorAngle(turn) + RIM, Math.PI, v), 1, result),
  swatchAt: () => 'helmet',
};

const VISOR_RIM: Surface = {
  ...ON_HEAD,
  columnsFrom: SHELL,
  slack: 1.5,
  pointAt: (turn, v, result) =>
    helmetPoint(turn, visorAngle(turn) + RIM * v, lerp(0.975, 1, v) + 0.07 * v * (1 - v), result),
  swatchAt: () => 'jacket',
};

export const VISOR: Surface = {
  ...ON_HEAD,
  columnsFrom: SHELL,
  slack: 1.6,
  pointAt: (turn, v, result) => helmetPoint(turn, v * visorAngle(turn), lerp(1, 0.975, v * v), result),
  swatchAt: () => 'visor',
};

/** A loudspeaker of radius 1, from its back to the dome in its middle. */
const SPEAKER: readonly Ring[] = [
  { at: -0.56, width: 0, swatch: 'helmet' },
  { at: -0.4, width: 0.72 },
  { at: 0.05, width: 1, edge: true },
  { at: 0.4, width: 0.74, swatch: 'lights' },
  { at: 0.36, width: 0.62, swatch: 'jacket' },
  { at: 0.17, width: 0.3, edge: true, shade: 0.55 },
  { at: 0.32, width: 0 },
];

interface Ear extends Pick<Loft, 'axis' | 'front' | 'warp'> {
  /** From the helmet's centre. */
  x: number;
  y: number;
  radius: number;
}

const EARS: Record<HeadDesign, Ear> = {
  bear: { x: 0.166, y: 0.166, radius: 0.088, axis: [0.18, 0.05, 1] },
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
  const speaker = loft({
    front: [0, 1, 0],
    ...shape,
    origin: [x, HELMET_CENTRE.y + y, 0.005],
    mirrored: side === 1,
    rings: SPEAKER.map((ring) => ({ ...ring, at: ring.at * radius, width: ring.width * radius })),
    skinAt: rigid(boneOf(side, 'Ear')),
  });
  // Any corner shows on its rings, and none on its profile.
  return { ...speaker, slack: 1.5, columnsFrom: { ...speaker, slack: 0.45 } };
}

/** The hinge of the visor. */
function pod(side: Side): Surface {
  return loft({
    origin: [RADII.x, HELMET_CENTRE.y - 0.022, HELMET_CENTRE.z - 0.005],
    axis: [1, -0.04, 0],
    slack: 0.7,
    mirrored: side === 1,
    rings: [
      { at: -0.016, width: 0.066, swatch: 'trim' },
      { at: 0.014, width: 0.052, swatch: side ? 'right' : 'left' },
      { at: 0.024, width: 0 },
    ],
    skinAt: rigid(JOINT.head),
  });
}

/** All of a helmet but its visor. */
export function helmet(design: HeadDesign): Surface[] {
  const pods = design === 'koala' ? [] : SIDES.map(pod);
  return [...pods, VISOR_RIM, SHELL, ...SIDES.map((side) => ear(design, side))];
}
