import type { Box3, IUniform } from 'three';
import type { Moment } from '../show/moment.js';
import type { SceneContext } from './part.js';

export interface Deformation {
  /** Vertex GLSL that defines `void deform(inout vec3 position, inout vec3 normal)`. It does nothing for a target that the preset leaves alone. */
  glsl: string;
  uniforms: Record<string, IUniform>;
  /** `bounds` is the box that the undeformed object fills, in the space in which `deform` is called. */
  update(moment: Moment, bounds: Box3): void;
}

export function createDeformation(_context: SceneContext, _target: 'prop' | 'cast'): Deformation {
  return { glsl: 'void deform(inout vec3 position, inout vec3 normal) {}\n', uniforms: {}, update() {} };
}
