import type { Mesh } from 'three';
import { LAYER, type SceneContext } from './part.js';
import { createScreenMesh } from './screen.js';
import { bitmapTexture } from './texture.js';

/** Draws what the set has painted, for a target that it cannot be copied into. That costs ten times as much. */
export function createUnderlay(context: SceneContext): Mesh {
  const texture = bitmapTexture(context.pixels.picture, 'exact');
  const mesh = createScreenMesh(context, LAYER.backdrop, {
    uniforms: { uPicture: { value: texture } },
    fragment:
      'uniform sampler2D uPicture; void main() { gl_FragColor = vec4(texelFetch(uPicture, ivec2(gl_FragCoord.xy), 0).rgb, 1.0); }',
  });
  mesh.onBeforeRender = () => {
    texture.needsUpdate = true;
  };
  return mesh;
}
