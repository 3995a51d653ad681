import { Matrix3, Matrix4, Vector3 } from 'three';
import { type Pinhole, type Size, type Triple, viewMatrixOf } from '../../../maths/pinhole.js';
import type { Bitmap } from '../../../show/models/bitmap.js';
import { instantiatePixelKernel } from '../../pixel-kernel.js';

/** Premultiplied red, green, blue and alpha. With alpha 0 it is light, and adds to what is behind. */
export type Ink = readonly [number, number, number, number];

/** A strip's ends join the next one's without a seam. An ellipse is the one within the quad. */
export const SHAPE = { polygon: 0, strip: 1, ellipse: 2 } as const;

/** The colours of a set's sky and floor. */
export interface HorizonColors {
  /** The sky at the horizon, a little above it, and overhead. */
  haze: Triple;
  sky: Triple;
  zenith: Triple;
  /** The floor nearby; it fades into `farGround`. */
  ground: Triple;
  farGround: Triple;
  /** Light added to the floor around the dancer. */
  pool: Triple;
}

/**
 * Paints a sky, a floor and flat shapes in perspective, with smooth edges. Filling large, simple areas is what a
 * software GL is worst at: this does it about five times faster.
 */
export interface SceneryCanvas {
  /** Bottom row first. */
  picture: Bitmap;
  /** Starts a frame. */
  fillHorizon(camera: Pinhole, colors: HorizonColors): void;
  /** The ink runs from `start` on the side ab to `end` on cd. At softness 1 it fades all the way from the middle. */
  fillQuad(a: Triple, b: Triple, c: Triple, d: Triple, start: Ink, end: Ink, shape: number, softness: number): void;
}

const HORIZON_ORDER = ['haze', 'sky', 'zenith', 'ground', 'farGround', 'pool'] as const;

export function createSceneryCanvas(module: WebAssembly.Module, { width, height }: Size): SceneryCanvas {
  const sizes = { pixels: width * height * 4, scene: 160, camera: 64, quad: 96, nodes: 4096 };
  const { kernel, memory, at } = instantiatePixelKernel(module, { width, height }, sizes);
  const [scene, columns, quad] = (['scene', 'camera', 'quad'] as const).map(
    (name) => new Float32Array(memory, at[name], sizes[name] / 4),
  );
  const [view, projection, rays] = [new Matrix4(), new Matrix4(), new Matrix3()];
  return {
    picture: { width, height, data: new Uint8Array(memory, at.pixels, sizes.pixels) },
    fillHorizon(camera, colors) {
      const [[fx, skew, cx], [, fy, cy]] = camera.K;
      projection
        .set(fx, -skew, -cx, 0, 0, fy, cy - height, 0, 0, 0, -1, 0, 0, 0, 0, 0)
        .multiply(viewMatrixOf(camera, view));
      projection.toArray(columns);
      HORIZON_ORDER.forEach((name, index) => {
        scene.set(colors[name], index * 4);
      });
      new Vector3().setFromMatrixPosition(view.invert()).toArray(scene, 24);
      const { elements } = rays.setFromMatrix4(projection).invert();
      for (const [column, offset] of [
        [2, 28],
        [0, 32],
        [1, 36],
      ])
        scene.set(elements.slice(column * 3, column * 3 + 3), offset);
      kernel.fillHorizon(at.pixels, at.scene, at.nodes, width, height);
    },
    fillQuad(a, b, c, d, start, end, shape, softness) {
      for (let axis = 0; axis < 3; axis++) {
        quad[axis] = a[axis];
        quad[3 + axis] = b[axis];
        quad[6 + axis] = c[axis];
        quad[9 + axis] = d[axis];
      }
      for (let channel = 0; channel < 4; channel++) {
        quad[12 + channel] = start[channel];
        quad[16 + channel] = end[channel];
      }
      quad[20] = shape;
      quad[21] = softness;
      kernel.fillQuad(at.pixels, at.camera, at.quad, width, height);
    },
  };
}
