import { BufferGeometry, Float32BufferAttribute, Matrix3, Vector3 } from 'three';
import { PALETTE_ROLES } from '../../../maths/fields.js';
import { LEVEL } from './levels.js';
import type { Piece } from './pieces.js';

const WIDTHS = { position: 3, normal: 3, paint: 4, trait: 4, motion: 4, baked: 4 };

/** Many pieces as one geometry, in their order, with their paint, motion and light in its vertices. */
export function merge(pieces: Piece[], bake: (point: Vector3, normal: Vector3) => number[]): BufferGeometry {
  const columns: Record<keyof typeof WIDTHS, number[]> = {
    position: [],
    normal: [],
    paint: [],
    trait: [],
    motion: [],
    baked: [],
  };
  const indices: number[] = [];
  const [point, normal, shift] = [new Vector3(), new Vector3(), new Vector3()];
  for (const { geometry, placement, paint, motion, blink = LEVEL.full } of pieces) {
    const { attributes, index } = geometry;
    const turn = new Matrix3().setFromMatrix4(placement);
    for (const corner of index?.array ?? []) indices.push(columns.position.length / 3 + corner);
    for (let at = 0; at < attributes.position.count; at++) {
      point.fromBufferAttribute(attributes.position, at);
      const { color, share, role, glow, gloss } = typeof paint === 'function' ? paint(point) : paint;
      shift.fromArray(motion?.by(point) ?? [0, 0, 0]).applyMatrix3(turn);
      point.applyMatrix4(placement);
      normal.fromBufferAttribute(attributes.normal, at).transformDirection(placement);
      columns.position.push(point.x, point.y, point.z);
      columns.normal.push(normal.x, normal.y, normal.z);
      columns.paint.push(color[0], color[1], color[2], share);
      columns.trait.push(PALETTE_ROLES.indexOf(role), glow, gloss, blink);
      columns.motion.push(shift.x, shift.y, shift.z, motion?.level ?? LEVEL.full);
      columns.baked.push(...(glow < 1 ? bake(point, normal) : [0, 0, 0, 0]));
    }
  }
  const merged = new BufferGeometry().setIndex(indices);
  for (const name of Object.keys(WIDTHS) as (keyof typeof WIDTHS)[])
    merged.setAttribute(name, new Float32BufferAttribute(columns[name], WIDTHS[name]));
  return merged;
}
