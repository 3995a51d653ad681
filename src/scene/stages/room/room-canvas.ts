import { type BufferGeometry, Matrix4, type Vector3 } from 'three';
import { PALETTE_ROLES } from '../../../maths/fields.js';
import { smoothstep } from '../../../maths/scalar.js';
import type { Moment } from '../../../show/moment.js';
import type { MaterialSettings } from '../../../show/settings/material.js';
import type { PixelWorkspace } from '../../pixel-kernel.js';
import { paintSphereMap } from '../../prop/sphere-map.js';
import { LEVEL_COUNT } from './levels.js';

export interface Chunk {
  geometry: BufferGeometry;
  /** Furniture is tested for depth and shaded by the sphere map. The shell is only painted in order. */
  solid: boolean;
}

/** Paints a room with src/kernels/pixels/interior.ts, whose layout of memory this file follows. */
export interface RoomCanvas {
  /** Fill these before painting. */
  levels: Float32Array;
  /** `toClip` takes the world to GL's clip space. `shown` says which chunks to paint. */
  paint(toClip: Matrix4, eye: Vector3, lights: Vector3[], palette: Moment['palette'], shown: boolean[]): void;
}

const ATTRIBUTES = ['position', 'motion', 'paint', 'trait', 'baked', 'normal'];
const VERTEX_FLOATS = ATTRIBUTES.length * 4;
const SCENE = { eye: 16, terms: 20, lights: 24, palette: 40, levels: 60, sphereMap: 128 };
const SPHERE_MAP_SIDE = 32;
const [SHADED_BYTES, TRIANGLE_BYTES, DRAW_WORDS] = [32, 96, 5];
const BAND_PIXELS = 61_440;

/** Red is a wide, soft key light with a rim, and green its highlight. */
function softLight(x: number, y: number, z: number): number[] {
  const key = -0.35 * x + 0.7 * y + 0.62 * z;
  const rim = 0.12 * smoothstep(0.5, 0, z) * smoothstep(-0.4, 0.6, y);
  return [0.42 + 0.56 * smoothstep(-0.3, 1.1, key) + rim, 0.6 * smoothstep(0.72, 1, key) + 2 * rim, 0, 1];
}

const verticesIn = ({ geometry }: Chunk): number => geometry.attributes.position.count;
const cornersIn = (chunk: Chunk): number => chunk.geometry.index?.count ?? verticesIn(chunk);

function interleave({ attributes }: BufferGeometry, vertices: Float32Array): void {
  ATTRIBUTES.forEach((name, group) => {
    const { array, itemSize } = attributes[name];
    for (let at = 0; at < array.length; at++)
      vertices[Math.floor(at / itemSize) * VERTEX_FLOATS + group * 4 + (at % itemSize)] = array[at];
  });
}

export function createRoomCanvas(
  { kernel, memory, picture: { width, height, data }, allocate }: PixelWorkspace,
  chunks: Chunk[],
  { ambient, diffuse, specular }: MaterialSettings,
): RoomCanvas {
  const total = (count: (chunk: Chunk) => number): number => chunks.reduce((sum, chunk) => sum + count(chunk), 0);
  const bandRows = Math.ceil(BAND_PIXELS / width);
  const at = allocate({
    depths: width * bandRows * 4,
    scene: (SCENE.sphereMap + SPHERE_MAP_SIDE ** 2) * 4,
    draws: chunks.length * DRAW_WORDS * 4,
    meshes: (total(verticesIn) * VERTEX_FLOATS + total(cornersIn)) * 4,
    shaded: Math.max(...chunks.map(verticesIn)) * SHADED_BYTES,
    triangles: ((2 * total(cornersIn)) / 3) * TRIANGLE_BYTES,
  });
  let free = at.meshes;
  const draws = chunks.map((chunk) => {
    const vertices = new Float32Array(memory, free, verticesIn(chunk) * VERTEX_FLOATS);
    const indices = new Uint32Array(memory, free + vertices.byteLength, cornersIn(chunk));
    free = indices.byteOffset + indices.byteLength;
    interleave(chunk.geometry, vertices);
    indices.set(chunk.geometry.index?.array ?? [...indices.keys()]);
    return [vertices.byteOffset, verticesIn(chunk), indices.byteOffset, indices.length, Number(chunk.solid)];
  });
  const [scene, list] = [new Float32Array(memory, at.scene), new Uint32Array(memory, at.draws)];
  scene.set([ambient, diffuse, specular], SCENE.terms);
  new Uint8Array(memory).set(paintSphereMap(SPHERE_MAP_SIDE, softLight).data, at.scene + SCENE.sphereMap * 4);
  const [x, y] = [width / 2, height / 2];
  const [viewport, toPixels] = [new Matrix4(x, 0, 0, x, 0, y, 0, y, 0, 0, 0, 1, 0, 0, 0, 0), new Matrix4()];
  return {
    levels: scene.subarray(SCENE.levels, SCENE.levels + LEVEL_COUNT),
    paint(toClip, eye, lights, palette, shown) {
      toPixels.multiplyMatrices(viewport, toClip).toArray(scene);
      eye.toArray(scene, SCENE.eye);
      for (const [index, light] of lights.entries()) light.toArray(scene, SCENE.lights + index * 4);
      for (const [index, role] of PALETTE_ROLES.entries()) scene.set(palette[role], SCENE.palette + index * 4);
      const chosen = draws.filter((_, index) => shown[index]);
      list.set(chosen.flat());
      kernel.paintInterior(
        data.byteOffset,
        at.depths,
        at.scene,
        at.draws,
        chosen.length,
        at.shaded,
        at.triangles,
        width,
        height,
        bandRows,
      );
    },
  };
}
