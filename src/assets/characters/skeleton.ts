import { Line3, Matrix4, Vector3 } from 'three';
import { JOINT, JOINT_NAMES, PARENTS } from '../../dance/skeleton.js';
import type { CharacterBone } from '../../show/models/character-model.js';
import { BONE_ROLES, type BoneRole } from '../../show/settings/cast.js';
import { type BodyNode, best } from './body.js';
import { fingersOf } from './fingers.js';
import type { BoneMap } from './rig.js';

const AXES = [1, -1].flatMap((sign) => [0, 1, 2].map((axis) => new Vector3().setComponent(axis, sign)));
/** A figure that stoops or turns by less than these angles is taken to stand square to the file's axes. */
const [MOST_STOOP, MOST_TURN] = [0.5, 0.15];

function squared(direction: Vector3, mostRadians: number): Vector3 {
  return AXES.find((axis) => axis.angleTo(direction) < mostRadians) ?? direction.normalize();
}

/** Turns the figure upright, facing +z. */
export function uprightTurn(nodes: readonly BodyNode[], map: BoneMap): Matrix4 {
  const at = (role: BoneRole): Vector3 => nodes[map[role] as number].position.clone();
  const knees = at('leftLowerLeg').add(at('rightLowerLeg'));
  const up = squared(at('leftUpperArm').add(at('rightUpperArm')).sub(knees), MOST_STOOP);
  const sideways = at('leftUpperArm').add(at('leftLowerLeg')).sub(at('rightUpperArm')).sub(at('rightLowerLeg'));
  const left = squared(sideways.projectOnPlane(up), MOST_TURN).clone().projectOnPlane(up).normalize();
  return new Matrix4().makeBasis(left, up, left.clone().cross(up)).transpose();
}

/** Where each role is on an upright figure. Those that the file lacks go where a person has them. */
function placesOf(nodes: readonly BodyNode[], map: BoneMap): Vector3[] {
  const given = (role: BoneRole): Vector3 | undefined => nodes[map[role] ?? -1]?.position.clone();
  const place = Object.fromEntries(BONE_ROLES.map((role) => [role, given(role)])) as Record<BoneRole, Vector3>;
  const between = (from: Vector3, to: Vector3, share: number): Vector3 => from.clone().lerp(to, share);
  const shoulders = between(place.leftUpperArm, place.rightUpperArm, 0.5);
  // Some rigs keep their hips on the floor, and the pelvis turns as one piece about any point.
  place.hips = between(place.leftUpperLeg, place.rightUpperLeg, 0.5);
  place.spine ??= between(place.hips, shoulders, 0.3);
  place.chest ??= between(place.spine, shoulders, 0.5);
  place.neck ??= between(place.hips, shoulders, 1.1);
  place.head ??= between(place.hips, shoulders, 1.25);
  for (const side of ['left', 'right'] as const) {
    const end = (from: Vector3, role: BoneRole): Vector3 => {
      const { area, centre, position } = nodes[map[role] as number];
      return area > 0
        ? between(from, position, 1 + (1.8 * centre.distanceTo(position)) / from.distanceTo(position))
        : between(from, position, 2);
    };
    place[`${side}Shoulder`] ??= between(place[`${side}UpperArm`], shoulders, 0.7);
    place[`${side}Hand`] ??= end(place[`${side}UpperArm`], `${side}LowerArm`);
    place[`${side}Foot`] ??= end(place[`${side}UpperLeg`], `${side}LowerLeg`);
    place[`${side}Toes`] ??= place[`${side}Foot`].clone();
  }
  return BONE_ROLES.map((role) => place[role]);
}

/** The stretch of body that each joint moves. */
export function spansOf(places: readonly Vector3[]): Line3[] {
  return JOINT_NAMES.map((_, joint) => {
    const child = PARENTS.indexOf(joint);
    const onward = places[PARENTS[joint]]?.clone().lerp(places[joint], joint === JOINT.head ? 3 : 1.4);
    return new Line3(places[joint], child < 0 ? onward : places[child]);
  });
}

export interface Skeleton {
  bones: (Omit<CharacterBone, 'position'> & { position: Vector3 })[];
  /** The bone that moves each node. */
  owners: number[];
  /** Whether each node hangs from the skeleton. A floor or a backdrop in the same file does not. */
  attached: boolean[];
}

/** Boils an upright rig down to the bones that dance. Twist, face, hair and cloth bones go with what carries them. */
export function skeletonOf(nodes: readonly BodyNode[], map: BoneMap): Skeleton {
  const places = placesOf(nodes, map);
  const bones: Skeleton['bones'] = BONE_ROLES.map((role, bone) => ({
    parent: PARENTS[bone] ?? JOINT.chest,
    position: places[bone],
    absent: map[role] === undefined && bone !== JOINT.hips,
  }));
  const spans = spansOf(places);
  const scratch = new Vector3();
  const nearest = ({ centre }: BodyNode): number =>
    best(
      [...spans.keys()],
      (joint) => -(spans[joint].closestPointToPoint(centre, true, scratch).distanceTo(centre) || Infinity),
    ) ?? 0;
  const [owners, attached]: [number[], boolean[]] = [[], []];
  for (const [index, node] of nodes.entries()) {
    const own = BONE_ROLES.findIndex((role) => map[role] === index);
    attached[index] = own >= 0 || attached[node.parent] === true;
    owners[index] = own >= 0 ? own : attached[index] ? owners[node.parent] : nearest(node);
  }
  for (const side of [0, 1] as const) {
    const hand = side ? JOINT.rightHand : JOINT.leftHand;
    const members = [...nodes.keys()].filter((node) => owners[node] === hand && node !== map[JOINT_NAMES[hand]]);
    for (const { kind, joints } of bones[hand].absent ? [] : fingersOf(nodes, members, places[hand])) {
      for (const [at, node] of joints.entries()) {
        owners[node] =
          bones.push({
            parent: at ? bones.length - 1 : hand,
            position: nodes[node].position.clone(),
            finger: { side, kind },
          }) - 1;
      }
    }
    for (const node of members)
      if (owners[nodes[node].parent] >= BONE_ROLES.length && owners[node] === hand)
        owners[node] = owners[nodes[node].parent];
  }
  return { bones, owners, attached };
}
