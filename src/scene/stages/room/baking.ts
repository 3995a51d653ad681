import { Box3, Vector3 } from 'three';
import type { Triple } from '../../../maths/pinhole.js';
import { clamp, smoothstep } from '../../../maths/scalar.js';
import type { Piece } from './pieces.js';

/** Each vertex keeps how much of each kind of light reaches it, so that their colours can change every frame. */
export const LIGHT_KINDS = ['ambient', 'window', 'lamp', 'accent'] as const;

export interface Light {
  kind: Exclude<(typeof LIGHT_KINDS)[number], 'ambient'>;
  position: Triple;
  power: number;
  /** At this distance it has half its power. */
  reach: number;
}

/** A box that casts shadows. */
export interface Blocker {
  centre: Triple;
  half: Triple;
  /** The furniture that it is part of, which it does not shade. */
  owner: Piece[];
}

/** Anything narrower than this casts a shadow that is too fine for the vertices to carry. */
const NARROWEST_BLOCKER_METRES = 0.28;
const CONTACT_METRES = 0.5;

export function blockersOf(owner: Piece[]): Blocker[] {
  return owner.flatMap(({ geometry, placement, paint, motion }) => {
    if (motion || typeof paint === 'function' || paint.glow > 0) return [];
    geometry.computeBoundingBox();
    const own = new Box3().copy(geometry.boundingBox as Box3);
    const breadth = own
      .getSize(new Vector3())
      .toArray()
      .sort((a, b) => a - b)[1];
    if (breadth < NARROWEST_BLOCKER_METRES) return [];
    const box = own.applyMatrix4(placement);
    const half = box.getSize(new Vector3()).divideScalar(2).toArray();
    // What hangs flat on a wall would leave a smudge far wider than its shadow.
    if (Math.min(half[0], half[2]) < 0.06) return [];
    return [{ centre: box.getCenter(new Vector3()).toArray(), half, owner }];
  });
}

/** Negative inside the box. */
function distanceTo({ centre, half }: Blocker, x: number, y: number, z: number): number {
  const a = Math.abs(x - centre[0]) - half[0];
  const b = Math.abs(y - centre[1]) - half[1];
  const c = Math.abs(z - centre[2]) - half[2];
  const most = Math.max(a, b, c);
  return most < 0 ? most : Math.sqrt(Math.max(a, 0) ** 2 + Math.max(b, 0) ** 2 + Math.max(c, 0) ** 2);
}

/** How much of a light gets past the blockers, judged by how closely its ray passes each one. */
function unshadowed({ x, y, z }: Vector3, ray: Vector3, length: number, blockers: Blocker[]): number {
  let open = 1;
  for (const blocker of blockers) {
    const { centre, half } = blocker;
    // Nearest in the space where the box is a cube, so that long and flat boxes keep their shape.
    const wx = ray.x / (half[0] + 0.1) ** 2;
    const wy = ray.y / (half[1] + 0.1) ** 2;
    const wz = ray.z / (half[2] + 0.1) ** 2;
    const nearest =
      ((centre[0] - x) * wx + (centre[1] - y) * wy + (centre[2] - z) * wz) / (ray.x * wx + ray.y * wy + ray.z * wz);
    const along = clamp(nearest, 0.2, Math.max(0.2, length - 0.3));
    const blur = 0.14 + 0.14 * along;
    const gap = distanceTo(blocker, x + ray.x * along, y + ray.y * along, z + ray.z * along);
    if (gap < blur) open = Math.min(open, smoothstep(-blur, blur, gap));
  }
  return open;
}

const ray = new Vector3();

/** The light that reaches a point in a room, in the order of LIGHT_KINDS. */
export function bakeLight(point: Vector3, normal: Vector3, room: Box3, lights: Light[], blockers: Blocker[]): number[] {
  let nearest = CONTACT_METRES;
  for (const blocker of blockers) nearest = Math.min(nearest, distanceTo(blocker, point.x, point.y, point.z));
  let open = 0.42 + 0.58 * smoothstep(-0.05, CONTACT_METRES, nearest);
  for (const axis of ['x', 'y', 'z'] as const) {
    const toWall = Math.min(point[axis] - room.min[axis], room.max[axis] - point[axis]);
    open *= 1 - 0.3 * (1 - Math.abs(normal[axis])) * smoothstep(0.7, -0.1, toWall);
  }
  const amounts = [open * (0.92 + 0.14 * normal.y), 0, 0, 0];
  for (const { kind, position, power, reach } of lights) {
    const length = ray.fromArray(position).sub(point).length();
    const facing = clamp(0.3 + 0.7 * ray.divideScalar(length).dot(normal));
    const amount = (power * facing) / (1 + (length / reach) ** 2);
    const shadow = amount < 0.04 ? 1 : 0.15 + 0.85 * unshadowed(point, ray, length, blockers);
    amounts[LIGHT_KINDS.indexOf(kind)] +=
      amount * (0.4 + 0.6 * open) * (1 - (1 - shadow) * smoothstep(0.04, 0.1, amount));
  }
  return amounts;
}
