import {
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
} from 'three';
import type { Triple } from '../../../maths/pinhole.js';
import { LAYER, type SceneContext } from '../../part.js';

/** Premultiplied red, green, blue and alpha. With alpha 0 it is light, and adds to what is behind. */
export type Ink = readonly [number, number, number, number];

/** Quadrilaterals that are made afresh for each frame and drawn in that order, in one call, without depth. */
export interface QuadBuffer {
  mesh: Mesh;
  clear(): void;
  /**
   * Adds one of a quad's four corners, in order around it. Ink is laid only where u² + v² < 1: with a smooth edge
   * at softness 0, and fading all the way from the middle at softness 1.
   */
  corner(position: Triple, ink: Ink, opacity: number, u: number, v: number, softness: number): void;
  commit(): void;
}

const MAX_QUADS = 2400;
const FLOATS_PER_CORNER = 10;

const vertex = /* glsl */ `
  attribute vec4 ink;
  attribute vec3 shape;
  varying vec4 vInk;
  varying vec3 vShape;
  void main() {
    vInk = ink;
    vShape = shape;
    gl_Position = projectionMatrix * (viewMatrix * vec4(position, 1.0));
  }`;

const fragment = /* glsl */ `
  varying vec4 vInk;
  varying vec3 vShape;
  void main() {
    float inside = max(1.0 - dot(vShape.xy, vShape.xy), -0.5);
    float fading = max(inside, 0.0);
    gl_FragColor = vInk * mix(min(fading / (fwidth(inside) + 1e-5), 1.0), fading * fading, vShape.z);
  }`;

export function createQuadBuffer({ material }: SceneContext): QuadBuffer {
  const floats = new Float32Array(MAX_QUADS * 4 * FLOATS_PER_CORNER);
  const buffer = new InterleavedBuffer(floats, FLOATS_PER_CORNER).setUsage(DynamicDrawUsage);
  const geometry = new BufferGeometry()
    .setAttribute('position', new InterleavedBufferAttribute(buffer, 3, 0))
    .setAttribute('ink', new InterleavedBufferAttribute(buffer, 4, 3))
    .setAttribute('shape', new InterleavedBufferAttribute(buffer, 3, 7))
    .setIndex(Array.from({ length: MAX_QUADS * 6 }, (_, at) => Math.floor(at / 6) * 4 + [0, 1, 2, 0, 2, 3][at % 6]));
  const mesh = new Mesh(geometry, material({ vertex, fragment, blend: 'over', depth: 'none', side: DoubleSide }));
  mesh.renderOrder = LAYER.scenery;
  let end = 0;
  return {
    mesh,
    clear() {
      end = 0;
    },
    corner(position, ink, opacity, u, v, softness) {
      for (let axis = 0; axis < 3; axis++) floats[end++] = position[axis];
      for (let channel = 0; channel < 4; channel++) floats[end++] = ink[channel] * opacity;
      floats[end++] = u;
      floats[end++] = v;
      floats[end++] = softness;
    },
    commit() {
      if (end > floats.length) throw new Error(`a set drew more than ${MAX_QUADS} quads`);
      geometry.setDrawRange(0, (end / FLOATS_PER_CORNER / 4) * 6);
      buffer.needsUpdate = true;
    },
  };
}
