import { Mesh, RingGeometry } from 'three';
import { LAYER, type SceneContext } from '../part.js';

/** A soft dark patch on the floor, one metre in radius. */
export function createShadow({ material }: SceneContext): Mesh {
  const shadow = new Mesh(
    new RingGeometry(0, 1, 20, 4).rotateX(-Math.PI / 2).translate(0, 0.003, 0),
    material({
      vertex: /* glsl */ `
        varying float vDark;
        void main() {
          vDark = 0.42 * (1.0 - smoothstep(0.1, 1.0, length(position.xz)));
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        }`,
      fragment: 'varying float vDark; void main() { gl_FragColor = vec4(0.0, 0.0, 0.0, vDark); }',
      blend: 'over',
      depth: 'test',
    }),
  );
  shadow.renderOrder = LAYER.shadow;
  return shadow;
}
