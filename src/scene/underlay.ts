import { BufferAttribute, BufferGeometry, Mesh } from 'three';
import { LAYER, type SceneContext } from './part.js';
import { bitmapTexture } from './texture.js';

/** Draws what the set has painted, for a target that it cannot be copied into. That costs ten times as much. */
export function createUnderlay({ material, pixels }: SceneContext): Mesh {
  const texture = bitmapTexture(pixels.picture, 'exact');
  const corners = new BufferAttribute(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]), 3);
  const mesh = new Mesh(
    new BufferGeometry().setAttribute('position', corners),
    material({
      uniforms: { uPicture: { value: texture } },
      vertex: 'void main() { gl_Position = vec4(position, 1.0); }',
      fragment:
        'uniform sampler2D uPicture; void main() { gl_FragColor = vec4(texelFetch(uPicture, ivec2(gl_FragCoord.xy), 0).rgb, 1.0); }',
      depth: 'none',
    }),
  );
  mesh.renderOrder = LAYER.backdrop;
  mesh.onBeforeRender = () => {
    texture.needsUpdate = true;
  };
  return mesh;
}
