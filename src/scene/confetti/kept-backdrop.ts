import { BufferGeometry, type Mesh, Scene, WebGLRenderTarget } from 'three';
import type { Size } from '../../maths/pinhole.js';
import { framebufferOf } from '../gl-surface.js';

/**
 * Makes a mesh that fills the picture draw itself only when `key` changes, and be copied otherwise: on a CPU, a copy
 * costs a twentieth of the drawing. `key` must cover all that the mesh's look depends on.
 */
export function keepBackdrop(mesh: Mesh, { width, height }: Size, key: () => string): void {
  const kept = new WebGLRenderTarget(width, height, { depthBuffer: false });
  const original = mesh.clone();
  original.frustumCulled = false;
  const scene = new Scene().add(original);
  const whole = original.geometry;
  mesh.geometry = new BufferGeometry().setAttribute('position', whole.getAttribute('position'));
  mesh.geometry.addEventListener('dispose', () => {
    kept.dispose();
    whole.dispose();
  });
  let keptKey: string | undefined;
  mesh.onBeforeRender = (renderer, _scene, camera) => {
    const target = renderer.getRenderTarget() as WebGLRenderTarget | null;
    // GL cannot copy into a multisampled picture.
    const copies = target?.samples === 0 && target.width === width && target.height === height;
    mesh.geometry.setDrawRange(0, copies ? 0 : Number.POSITIVE_INFINITY);
    if (!copies) return;
    if (keptKey !== key()) {
      keptKey = key();
      renderer.setRenderTarget(kept);
      renderer.render(scene, camera);
      renderer.setRenderTarget(target);
    }
    const gl = renderer.getContext() as WebGL2RenderingContext;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebufferOf(renderer, kept));
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebufferOf(renderer, target));
  };
}
