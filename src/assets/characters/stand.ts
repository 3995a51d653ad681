import { Box3, Matrix4, Vector3 } from 'three';
import { JOINT, type JointName } from '../../dance/skeleton.js';
import { type CharacterModel, ROW } from '../../show/models/character-model.js';
import type { Body, BodyPiece } from './body.js';
import type { BoneMap } from './rig.js';
import { skeletonOf, uprightTurn } from './skeleton.js';
import { standInFor } from './stand-in.js';

const HEIGHT_METRES = 1.84;
/** From wrist to wrist. A broad figure is made shorter, so that it stays in the picture and clear of its crew. */
const WIDEST_SPAN_METRES = 1.75;
const LEGS: JointName[] = ['leftLowerLeg', 'leftFoot', 'leftToes', 'rightLowerLeg', 'rightFoot', 'rightToes'];
const TRUNK: JointName[] = ['hips', 'spine', 'chest', 'neck', 'head'];
const ARMS: JointName[] = ['leftUpperArm', 'leftLowerArm', 'rightUpperArm', 'rightLowerArm'];

export interface StandingBody extends Pick<CharacterModel, 'bones' | 'sole'> {
  pieces: BodyPiece[];
  /** What the user should be told, each to follow the file's name. */
  remarks: string[];
}

const point = new Vector3();

function move({ rows }: BodyPiece, matrix: Matrix4): void {
  for (let row = 0; row < rows.length; row += ROW.size) {
    point.fromArray(rows, row).applyMatrix4(matrix).toArray(rows, row);
    point
      .fromArray(rows, row + ROW.normal)
      .transformDirection(matrix)
      .toArray(rows, row + ROW.normal);
  }
}

/** Renames each vertex's nodes to bones, joins the weights of those that become one, and puts the heaviest first. */
function rebind({ rows }: BodyPiece, owners: readonly number[]): void {
  const weights = new Map<number, number>();
  for (let row = 0; row < rows.length; row += ROW.size) {
    weights.clear();
    for (let slot = row; slot < row + 4; slot++) {
      const bone = owners[rows[slot + ROW.bones]];
      if (rows[slot + ROW.weights] > 0) weights.set(bone, (weights.get(bone) ?? 0) + rows[slot + ROW.weights]);
    }
    const sorted = [...weights].sort((a, b) => b[1] - a[1]);
    for (let slot = 0; slot < 4; slot++) {
      [rows[row + ROW.bones + slot], rows[row + ROW.weights + slot]] = sorted[slot] ?? [sorted[0][0], 0];
    }
  }
}

/** The box around the vertices that these joints move the most. */
function boxOf(pieces: readonly BodyPiece[], joints: readonly JointName[]): Box3 {
  const bones = joints.map((name) => JOINT[name]);
  const box = new Box3();
  for (const { rows } of pieces) {
    for (let row = 0; row < rows.length; row += ROW.size) {
      if (bones.includes(rows[row + ROW.bones])) box.expandByPoint(point.fromArray(rows, row));
    }
  }
  return box;
}

/** Binds a body to the bones that dance, and stands it on the floor at the stage's scale. It changes `body`. */
export function stand(body: Body, map: BoneMap, heightMetres: number | undefined): StandingBody {
  const turn = uprightTurn(body.nodes, map);
  for (const { position, centre } of body.nodes) for (const each of [position, centre]) each.applyMatrix4(turn);
  const { bones, owners, attached } = skeletonOf(body.nodes, map);
  const at = (name: JointName): Vector3 => bones[JOINT[name]].position;
  const pieces = body.pieces.filter(({ carrier }) => carrier === undefined || attached[carrier]);
  const remarks = pieces.length < body.pieces.length ? ['has parts that no bone moves, and they are left out'] : [];
  for (const piece of pieces) {
    move(piece, turn);
    rebind(piece, owners);
  }
  if (boxOf(pieces, [...LEGS, ...ARMS]).isEmpty()) {
    remarks.push('has a skeleton but no body on it, so a mannequin stands in');
    pieces.push(
      ...standInFor(
        bones.map(({ position }) => position),
        !boxOf(pieces, ['head']).isEmpty(),
      ),
    );
  }
  const floor = Math.min(boxOf(pieces, LEGS).min.y, at('leftFoot').y, at('rightFoot').y);
  const height = Math.max(boxOf(pieces, TRUNK).max.y, at('head').y) - floor;
  const armLength = at('leftUpperArm').distanceTo(at('leftLowerArm')) + at('leftLowerArm').distanceTo(at('leftHand'));
  const span = 2 * armLength + at('leftUpperArm').distanceTo(at('rightUpperArm'));
  const scale = heightMetres ? heightMetres / height : Math.min(HEIGHT_METRES / height, WIDEST_SPAN_METRES / span);
  const fit = new Matrix4()
    .makeScale(scale, scale, scale)
    .multiply(new Matrix4().makeTranslation(-at('hips').x, -floor, -at('hips').z));
  for (const piece of pieces) move(piece, fit);
  for (const { position } of bones) position.applyMatrix4(fit);
  const limbs = [...ARMS, 'leftUpperLeg', 'leftLowerLeg', 'rightUpperLeg', 'rightLowerLeg'] as const;
  const collapsed = limbs.find((name) => !(at(name).distanceTo(bones[JOINT[name] + 1].position) > 1e-3));
  if (collapsed) throw new Error(`its ${collapsed} has no length`);
  const shoe = boxOf(pieces, ['leftFoot', 'leftToes']);
  const ankle = at('leftFoot');
  const sole = { heel: Math.max(0.02, ankle.z - shoe.min.z), tip: Math.max(0.04, shoe.max.z - ankle.z) };
  for (const toes of [JOINT.leftToes, JOINT.rightToes]) {
    // A foot that cannot bend rocks on its tip.
    if (bones[toes].absent) bones[toes].position.setY(0.01).z += sole.tip * 0.92;
  }
  return { bones: bones.map((bone) => ({ ...bone, position: bone.position.toArray() })), sole, pieces, remarks };
}
