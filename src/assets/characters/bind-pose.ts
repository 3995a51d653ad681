import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Rig, RigSkin } from './rig.js';

const SAME_SCALE = 0.02;
const SAME_ANGLE = 0.02;

function storedPose({ nodes }: Rig): Matrix4[] {
  const worlds: Matrix4[] = [];
  for (const { parent, local } of nodes) worlds.push(parent < 0 ? local : worlds[parent].clone().multiply(local));
  return worlds;
}

/** For each node that moves vertices, a skin that binds it. Other joints' bind matrices are often nonsense. */
function bindingsOf({ pieces }: Rig): Map<number, { skin: RigSkin; inverseBind: Matrix4 }> {
  const bindings = new Map<number, { skin: RigSkin; inverseBind: Matrix4 }>();
  for (const { skin, geometry, indices } of pieces.toSorted((a, b) => b.indices.length - a.indices.length)) {
    const { skinIndex, skinWeight } = geometry.attributes;
    for (let at = 0; skin && at < indices.length * 4; at++) {
      const joint = skinIndex.getComponent(indices[at >> 2], at & 3);
      if (skinWeight.getComponent(indices[at >> 2], at & 3) > 0 && !bindings.has(skin.joints[joint])) {
        bindings.set(skin.joints[joint], { skin, inverseBind: skin.inverseBinds[joint] });
      }
    }
  }
  return bindings;
}

/**
 * Every node's place in the world at rest. A file saved in the middle of an animation goes back to the pose in which
 * it was skinned. One whose bones are scaled is left as it is, since that shapes the body.
 */
export function restPoseOf(rig: Rig): Matrix4[] {
  const stored = storedPose(rig);
  if (rig.declared) return stored;
  const bindings = bindingsOf(rig);
  /** Where each skin's mesh is, going by its topmost joint. */
  const meshPlaces = new Map<RigSkin, Matrix4>();
  const unturn = new Matrix4();
  const worlds: Matrix4[] = [];
  const [shift, turn, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  let [posed, shaped] = [false, false];
  for (const [node, { parent, local }] of rig.nodes.entries()) {
    worlds[node] = parent < 0 ? local : worlds[parent].clone().multiply(local);
    const binding = bindings.get(node);
    if (!binding) continue;
    const meshPlace = meshPlaces.get(binding.skin) ?? worlds[node].clone().multiply(binding.inverseBind);
    if (meshPlaces.size === 0) unturn.extractRotation(meshPlace).transpose();
    meshPlaces.set(binding.skin, meshPlace);
    const bound = meshPlace.clone().multiply(binding.inverseBind.clone().invert());
    worlds[node].clone().invert().multiply(bound).decompose(shift, turn, scale);
    posed ||= turn.angleTo(new Quaternion()) > SAME_ANGLE;
    shaped ||= !(scale.subScalar(1).length() < SAME_SCALE);
    worlds[node] = bound;
  }
  return posed && !shaped ? worlds.map((world) => unturn.clone().multiply(world)) : stored;
}
