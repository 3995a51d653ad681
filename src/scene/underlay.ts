import type { Mesh, WebGLRenderer, WebGLRenderTarget } from 'three';
import type { Bitmap } from '../show/models/bitmap.js';
import { LAYER, type SceneContext } from './part.js';
import { createScreenMesh } from './screen.js';
import { bitmapTexture } from './texture.js';

/** A finished background under everything that GL draws. */
export interface Underlay {
  /** Draws it as a part of the scene, unless it has been copied. */
  mesh: Mesh;
  /** Puts it straight into a target that is not multisampled, at a tenth of the cost of drawing it. */
  copyInto(renderer: WebGLRenderer, target: WebGLRenderTarget): void;
}

export function createUnderlay(context: SceneContext, picture: Bitmap): Underlay {
  const texture = bitmapTexture(picture, 'exact');
  const mesh = createScreenMesh(context, LAYER.backdrop, {
    uniforms: { uPicture: { value: texture } },
    fragment:
      'uniform sampler2D uPicture; void main() { gl_FragColor = vec4(texelFetch(uPicture, ivec2(gl_FragCoord.xy), 0).rgb, 1.0); }',
  });
  mesh.onBeforeRender = () => {
    texture.needsUpdate = true;
  };
  return {
    mesh,
    copyInto(renderer, target) {
      mesh.visible = false;
      renderer.copyTextureToTexture(texture, target.texture);
    },
  };
}
