import { type WebGLRenderer, WebGLRenderTarget } from 'three';
import type { Bitmap } from '../show/models/bitmap.js';
import type { Region } from './coverage.js';

/** The target that GL draws on, and the way of a picture's pixels to it and back. */
export interface GlSurface {
  target: WebGLRenderTarget;
  /** Makes the regions show the picture, with nothing in front of it. Not for a multisampled target. */
  load(regions: readonly Region[]): void;
  /** Puts what has been drawn in the regions into the picture. */
  unload(regions: readonly Region[]): void;
  dispose(): void;
}

/** Few enough to stay in the processor's cache. */
const FAR_ROWS = 64;

export function framebufferOf({ properties }: WebGLRenderer, target: WebGLRenderTarget): WebGLFramebuffer {
  return (properties.get(target) as { __webglFramebuffer: WebGLFramebuffer }).__webglFramebuffer;
}

/** `picture` has its bottom row first. */
export function createGlSurface(renderer: WebGLRenderer, picture: Bitmap, multisampled: boolean): GlSurface {
  const { width, height, data } = picture;
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const target = new WebGLRenderTarget(width, height, { samples: multisampled ? 4 : 0, resolveDepthBuffer: false });
  // A software GL copies depth twice as fast as it clears it.
  const far = new WebGLRenderTarget(width, FAR_ROWS);
  const pixelsFrom = ({ left, bottom }: Region): Uint8Array => data.subarray((bottom * width + left) * 4);

  function clearDepth(regions: readonly Region[]): void {
    if (!framebufferOf(renderer, far)) {
      renderer.setRenderTarget(far);
      renderer.clearDepth();
    }
    renderer.setRenderTarget(target);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebufferOf(renderer, far));
    for (const { left, bottom, width: across, height: up } of regions) {
      for (let y = bottom; y < bottom + up; y += FAR_ROWS) {
        const rows = Math.min(FAR_ROWS, bottom + up - y);
        gl.blitFramebuffer(0, 0, across, rows, left, y, left + across, y + rows, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
      }
    }
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebufferOf(renderer, target));
  }

  return {
    target,
    load(regions) {
      clearDepth(regions);
      const { state, properties } = renderer;
      state.bindTexture(
        gl.TEXTURE_2D,
        (properties.get(target.texture) as { __webglTexture: WebGLTexture }).__webglTexture,
      );
      state.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
      state.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
      state.pixelStorei(gl.UNPACK_ROW_LENGTH, width);
      for (const region of regions) {
        const { left, bottom, width: across, height: up } = region;
        gl.texSubImage2D(gl.TEXTURE_2D, 0, left, bottom, across, up, gl.RGBA, gl.UNSIGNED_BYTE, pixelsFrom(region));
      }
      state.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
      state.unbindTexture();
    },
    unload(regions) {
      gl.pixelStorei(gl.PACK_ROW_LENGTH, width);
      for (const region of regions) {
        renderer.readRenderTargetPixels(
          target,
          region.left,
          region.bottom,
          region.width,
          region.height,
          pixelsFrom(region),
        );
      }
      gl.pixelStorei(gl.PACK_ROW_LENGTH, 0);
    },
    dispose() {
      target.dispose();
      far.dispose();
    },
  };
}
