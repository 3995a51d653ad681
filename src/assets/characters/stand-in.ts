import { CapsuleGeometry, Color, Line3, Quaternion, Vector3 } from 'three';
import { JOINT, JOINT_NAMES } from '../../dance/skeleton.js';
import { ROW } from '../../show/models/character-model.js';
import type { BodyPiece } from './body.js';
import type { RigMaterial } from './rig.js';
import { spansOf } from './skeleton.js';

const MATERIAL: RigMaterial = { color: new Color(1, 1, 1), opacity: 1, cutoff: 0, blended: false, twoSided: false };
/** Radii, as shares of a leg's length. */
const [TRUNK, LIMB] = [0.14, 0.085];
const COLORS = { left: [1, 0.78, 0.16, 1], right: [0.1, 0.76, 0.94, 1], trunk: [0.95, 0.94, 0.93, 1] };

/** A mannequin for a skeleton that comes with no body. Its rows name bones, not nodes. */
export function standInFor(places: readonly Vector3[], hasHead: boolean): BodyPiece[] {
  const legLength = places[JOINT.leftUpperLeg].distanceTo(places[JOINT.leftFoot]);
  const girdles: [number, Line3][] = [
    [JOINT.hips, new Line3(places[JOINT.leftUpperLeg], places[JOINT.rightUpperLeg])],
    [JOINT.chest, new Line3(places[JOINT.leftUpperArm], places[JOINT.rightUpperArm])],
  ];
  const spans = [...spansOf(places).entries(), ...girdles].filter(([joint]) => !(hasHead && joint === JOINT.head));
  return spans.map(([joint, span]) => {
    const part = /^left|^right/.exec(JOINT_NAMES[joint])?.[0] ?? 'trunk';
    const radius = legLength * (part === 'trunk' && joint !== JOINT.neck ? TRUNK : LIMB);
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), span.delta(new Vector3()).normalize());
    const capsule = new CapsuleGeometry(radius, span.distance(), 6, 20).applyQuaternion(turn.normalize());
    const { position, normal } = capsule.translate(...span.getCenter(new Vector3()).toArray()).attributes;
    const rows = new Float32Array(position.count * ROW.size);
    for (let vertex = 0; vertex < position.count; vertex++) {
      const row = vertex * ROW.size;
      rows.set(position.array.subarray(vertex * 3, vertex * 3 + 3), row + ROW.position);
      rows.set(normal.array.subarray(vertex * 3, vertex * 3 + 3), row + ROW.normal);
      rows.set(COLORS[part as keyof typeof COLORS], row + ROW.color);
      rows[row + ROW.bones] = joint;
      rows[row + ROW.weights] = 1;
    }
    return { rows, indices: Uint32Array.from(capsule.getIndex()?.array ?? []), material: MATERIAL };
  });
}
