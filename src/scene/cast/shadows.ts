import { Box3, BufferAttribute, BufferGeometry, Mesh, Vector3 } from 'three';
import { JOINT } from '../../dance/skeleton.js';
import { smoothstep } from '../../maths/scalar.js';
import type { Coverage } from '../coverage.js';
import { LAYER, type SceneContext } from '../part.js';
import type { Footprint } from './performer.js';
import type { PlacedBones } from './skinning.js';

const BLOBS_EACH = 3;
/** Two triangles. The rim of a blob is too faint to see, so they stop short of it. */
const CORNERS = [-1, -1, -1, 1, 1, 1, -1, -1, 1, 1, 1, -1].map((sign) => sign * 0.93);
const FEET = [JOINT.leftFoot, JOINT.rightFoot];

export interface Shadows {
  mesh: Mesh;
  clear(): void;
  cast(placed: PlacedBones, footprint: Footprint): void;
  cover(coverage: Coverage): void;
}

/** Soft blobs on the floor, all in one draw: a wide faint one under each body, and a dark one under each foot. */
export function createShadows(context: SceneContext, dancerCount: number): Shadows {
  const count = dancerCount * BLOBS_EACH;
  const corners = Array.from({ length: count * 6 }, (_, at) => [
    CORNERS[(at % 6) * 2],
    CORNERS[(at % 6) * 2 + 1],
    Math.floor(at / 6),
  ]);
  const geometry = new BufferGeometry().setAttribute(
    'position',
    new BufferAttribute(new Float32Array(corners.flat()), 3),
  );
  // For each blob: x, z, half its width, its darkness; then half its length as a vector, and two spare numbers.
  const blobs = new Float32Array(count * 8);
  const material = context.material({
    uniforms: { uBlobs: { value: blobs } },
    vertex: /* glsl */ `
      uniform vec4 uBlobs[${count * 2}];
      varying vec3 vBlob;
      void main() {
        vec4 blob = uBlobs[int(position.z) * 2];
        vec2 along = uBlobs[int(position.z) * 2 + 1].xy;
        vec2 point = blob.xy + along * position.y + normalize(vec2(along.y, -along.x)) * blob.z * position.x;
        vBlob = vec3(position.xy, blob.w);
        gl_Position = projectionMatrix * (viewMatrix * vec4(point.x, 0.004, point.y, 1.0));
      }`,
    fragment: /* glsl */ `
      varying vec3 vBlob;
      void main() {
        float inside = max(1.0 - dot(vBlob.xy, vBlob.xy), 0.0);
        gl_FragColor = vec4(uBackground * 0.3, 1.0) * inside * inside * vBlob.z;
      }`,
    blend: 'over',
    depth: 'test',
  });
  const mesh = new Mesh(geometry, material);
  mesh.renderOrder = LAYER.shadow;
  const [forward, patch] = [new Vector3(), new Box3()];
  let used = 0;
  const add = (...blob: number[]): void => {
    blobs.set(blob, used++ * 8);
    geometry.setDrawRange(0, used * 6);
  };
  return {
    mesh,
    cover(coverage) {
      for (let at = 0; at < used * 8; at += 8) {
        const radius = Math.max(blobs[at + 2], Math.hypot(blobs[at + 4], blobs[at + 5]));
        patch.min.set(blobs[at] - radius, 0, blobs[at + 1] - radius);
        patch.max.set(blobs[at] + radius, 0.01, blobs[at + 1] + radius);
        coverage.addBox(patch);
      }
    },
    clear() {
      used = 0;
      geometry.setDrawRange(0, 0);
    },
    cast({ positions, rotations }, { length, ahead, ankleHeight }) {
      const [left, right] = FEET.map((foot) => positions[foot]);
      const hips = positions[JOINT.hips];
      const airborne = smoothstep(0, 0.9, Math.min(left.y, right.y) - ankleHeight);
      add(hips.x, hips.z + 0.04, 0.45 - 0.1 * airborne, 0.42 * (1 - airborne), 0, 0.32);
      for (const foot of FEET) {
        const { x, y, z } = positions[foot];
        const lift = smoothstep(0.02, 0.4, y - ankleHeight);
        // The foot's own sideways axis still gives a heading when its toes point at the floor.
        forward.set(1, 0, 0).applyQuaternion(rotations[foot]);
        forward.set(-forward.z, 0, forward.x).normalize();
        const reach = length / 2 + 0.09 + 0.1 * lift;
        add(
          x + forward.x * ahead,
          z + forward.z * ahead,
          reach * 0.62,
          0.85 * (1 - lift),
          forward.x * reach,
          forward.z * reach,
        );
      }
    },
  };
}
