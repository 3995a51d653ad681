import { Box3, type IUniform, Quaternion, Vector3 } from 'three';
import type { Triple } from '../../maths/pinhole.js';
import type { Moment } from '../../show/moment.js';
import { createDeformation } from '../deformation.js';
import type { SceneContext } from '../part.js';

export interface Bone {
  /** An earlier bone, or -1. */
  parent: number;
  /** Where it is in the mesh as stored. */
  position: Triple;
}

/** Bones in the world. A rotation is relative to the mesh as stored. The first bones are the dance's joints. */
export interface PlacedBones {
  positions: Vector3[];
  rotations: Quaternion[];
  /** Puts a bone where its parent carries it, and returns that place. */
  carry(bone: number): Vector3;
  /** Carries a bone, and turns it relative to its parent. */
  turn(bone: number, local: Quaternion): void;
}

export function createPlacedBones(bones: readonly Bone[]): PlacedBones {
  const positions = bones.map(({ position }) => new Vector3(...position));
  const rotations = bones.map(() => new Quaternion());
  const offsets = bones.map(({ parent }, bone) => positions[bone].clone().sub(positions[Math.max(parent, 0)]));
  const carry = (bone: number): Vector3 => {
    const { parent } = bones[bone];
    return positions[bone].copy(offsets[bone]).applyQuaternion(rotations[parent]).add(positions[parent]);
  };
  return {
    positions,
    rotations,
    carry,
    turn(bone, local) {
      carry(bone);
      rotations[bone].multiplyQuaternions(rotations[bones[bone].parent], local);
    },
  };
}

export interface Skinning {
  placed: PlacedBones;
  /**
   * Vertex GLSL for a mesh that only the first `boneCount` bones move, since each costs a call to GL: `uBones`, two
   * vectors to a bone, with `moveByBones` for their weighted sums, and `project`.
   */
  shaderFor(boneCount: number): { glsl: string; uniforms: Record<string, IUniform> };
  /** Sends the placed bones to the shader. */
  update(moment: Moment): void;
}

/** Bones are dual quaternions: elbows and wrists keep their volume, and a vertex reads 8 numbers a bone, not 12. */
const skinningGlsl = (boneCount: number): string => /* glsl */ `
  uniform vec4 uBones[${boneCount * 2}];
  vec3 turnBy(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
  void moveByBones(vec4 real, vec4 dual, out vec3 point, out vec3 facing) {
    float scale = inversesqrt(dot(real, real));
    real *= scale;
    dual *= scale;
    point = turnBy(real, position) + 2.0 * (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz));
    // A sole that would dip into the floor bends against it.
    point.y = max(point.y, 0.0);
    facing = turnBy(real, normal);
    deform(point, facing);
  }
  void project(vec3 point, vec3 facing, out vec3 viewNormal) {
    viewNormal = mat3(viewMatrix) * facing;
    gl_Position = projectionMatrix * (viewMatrix * vec4(point, 1.0));
  }`;

const [shift, real, dual] = [new Vector3(), new Quaternion(), new Quaternion()];

export function createSkinning(context: SceneContext, bones: readonly Bone[]): Skinning {
  const placed = createPlacedBones(bones);
  const values = new Float32Array(bones.length * 8);
  const deformation = createDeformation(context, 'cast');
  const bounds = new Box3();
  return {
    placed,
    shaderFor: (boneCount) => ({
      glsl: deformation.glsl + skinningGlsl(boneCount),
      uniforms: { ...deformation.uniforms, uBones: { value: values.subarray(0, boneCount * 8) } },
    }),
    update(moment) {
      bones.forEach(({ parent, position }, bone) => {
        const rotation = placed.rotations[bone];
        // Of a rotation's two quaternions, the one nearer its parent's blends the short way round.
        const sign = parent >= 0 && rotation.dot(real.fromArray(values, parent * 8)) < 0 ? -1 : 1;
        real.set(rotation.x * sign, rotation.y * sign, rotation.z * sign, rotation.w * sign).toArray(values, bone * 8);
        shift.fromArray(position).applyQuaternion(real).sub(placed.positions[bone]).multiplyScalar(-0.5);
        dual
          .set(shift.x, shift.y, shift.z, 0)
          .multiply(real)
          .toArray(values, bone * 8 + 4);
      });
      const { x, z } = placed.positions[0];
      bounds.min.set(x - 0.45, 0, z - 0.3);
      bounds.max.set(x + 0.45, 1.9, z + 0.3);
      deformation.update(moment, bounds);
    },
  };
}
