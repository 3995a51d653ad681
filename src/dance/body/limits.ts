import type { Quaternion } from 'three';
import { clamp, wrap } from '../../maths/scalar.js';
import { JOINT_NAMES } from '../skeleton.js';

export const DEGREE = Math.PI / 180;

export type Range = readonly [low: number, high: number];
/** Angles about a joint's x, y and z axes. The one along the bone is its twist; the other two are its swing. */
export type Angles = [x: number, y: number, z: number];

const either = (degrees: number): Range => [-degrees, degrees];

/** Degrees from the bind pose about x, y and z, for the left side. The right side mirrors it. */
// biome-ignore format: a table
const HUMAN_RANGES: Record<string, readonly [Range, Range, Range]> = {
  spine:    [[-25, 40],   either(30),  either(28)],
  chest:    [[-25, 35],   either(35),  either(28)],
  neck:     [[-22, 28],   either(35),  either(18)],
  head:     [[-22, 25],   either(40),  either(18)],
  upperarm: [[-160, 105], [-150, 80],  [-135, 100]],
  lowerarm: [either(0),   [-150, 0],   either(0)],
  hand:     [either(110), either(80),  either(80)],
  upperleg: [[-130, 50],  [-65, 75],   [-50, 85]],
  lowerleg: [[0, 150],    either(0),   either(0)],
  foot:     [[-58, 60],   either(45),  either(45)],
  toes:     [[-70, 30],   either(0),   either(0)],
};

/** Each joint's ranges in radians. The hips have none: they carry the whole figure. */
export const LIMITS: readonly (readonly Range[] | undefined)[] = JOINT_NAMES.map((name) =>
  HUMAN_RANGES[name.replace(/^(left|right)/, '').toLowerCase()]?.map(
    ([low, high], axis): Range =>
      axis > 0 && name.startsWith('right') ? [-high * DEGREE, -low * DEGREE] : [low * DEGREE, high * DEGREE],
  ),
);

const TWIST_AXIS = JOINT_NAMES.map((name) => (/Arm|Hand/.test(name) ? 0 : 1));
const parts: Angles = [0, 0, 0];
const angles: Angles = [0, 0, 0];

/** Passes `value` unchanged through the middle of a range and slows it to a stop at either end. */
export function brake(value: number, low: number, high: number, margin = 0.2 * (high - low)): number {
  if (value > high - margin) return high - margin + margin * Math.tanh((value - high + margin) / margin);
  if (value < low + margin) return low + margin + margin * Math.tanh((value - low - margin) / margin);
  return value;
}

/** Splits a joint's rotation, relative to its parent, into a twist about the bone followed by a swing. */
export function jointAngles(joint: number, { x, y, z, w }: Quaternion, result: Angles): Angles {
  const axis = TWIST_AXIS[joint];
  const second = axis + 1;
  const third = (axis + 2) % 3;
  const sign = w < 0 ? -1 : 1;
  parts[0] = sign * x;
  parts[1] = sign * y;
  parts[2] = sign * z;
  const swingCos = Math.sqrt(w * w + parts[axis] * parts[axis]) || 1e-12;
  const cos = (sign * w) / swingCos;
  const sin = parts[axis] / swingCos;
  const swingSin = Math.sqrt(parts[second] * parts[second] + parts[third] * parts[third]);
  const scale = swingSin > 1e-9 ? (2 * Math.atan2(swingSin, swingCos)) / swingSin : 2;
  const twistRange = LIMITS[joint]?.[axis];
  // The turn is counted from the middle of the range, so that a twist just past one end is not taken for the other.
  const lowest = (twistRange ? (twistRange[0] + twistRange[1]) / 2 : 0) - Math.PI;
  result[axis] = lowest + wrap(2 * Math.atan2(sin, cos) - lowest, 2 * Math.PI);
  result[second] = scale * (parts[second] * cos - parts[third] * sin);
  result[third] = scale * (parts[third] * cos + parts[second] * sin);
  return result;
}

/** The inverse of `jointAngles`. */
export function jointRotation(joint: number, turn: Readonly<Angles>, result: Quaternion): Quaternion {
  const axis = TWIST_AXIS[joint];
  const second = axis + 1;
  const third = (axis + 2) % 3;
  const swing = Math.sqrt(turn[second] * turn[second] + turn[third] * turn[third]);
  const scale = swing > 1e-9 ? Math.sin(swing / 2) / swing : 0.5;
  const swingCos = Math.cos(swing / 2);
  const cos = Math.cos(turn[axis] / 2);
  const sin = Math.sin(turn[axis] / 2);
  parts[axis] = swingCos * sin;
  parts[second] = scale * (turn[second] * cos + turn[third] * sin);
  parts[third] = scale * (turn[third] * cos - turn[second] * sin);
  return result.set(parts[0], parts[1], parts[2], swingCos * cos);
}

/** A joint's rotation from angles that brake before its limits. */
export function brakedRotation(joint: number, x: number, y: number, z: number, result: Quaternion): Quaternion {
  angles[0] = x;
  angles[1] = y;
  angles[2] = z;
  const ranges = LIMITS[joint];
  for (let axis = 0; ranges && axis < 3; axis++) {
    const low = ranges[axis][0];
    const high = ranges[axis][1];
    angles[axis] = low === high ? low : brake(angles[axis], low, high, Math.min(0.2, 0.2 * (high - low)));
  }
  return jointRotation(joint, angles, result);
}

/** Moves a joint's rotation, relative to its parent, to within its limits. */
export function limitRotation(joint: number, rotation: Quaternion): Quaternion {
  const ranges = LIMITS[joint];
  jointAngles(joint, rotation, angles);
  let broken = false;
  for (let axis = 0; ranges && axis < 3; axis++) {
    const allowed = clamp(angles[axis], ranges[axis][0], ranges[axis][1]);
    broken ||= allowed !== angles[axis];
    angles[axis] = allowed;
  }
  return broken ? jointRotation(joint, angles, rotation) : rotation;
}
