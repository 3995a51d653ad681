import { Matrix3, Matrix4, Vector3 } from 'three';
import { type Pinhole, type Triple, viewMatrixOf } from '../../../maths/pinhole.js';
import type { PixelWorkspace } from '../../pixel-kernel.js';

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
 * software GL is worst at: this does it several times faster.
 */
export interface SceneryCanvas {
  /** The ink runs from `start` on the side ab to `end` on cd. At softness 1 it fades all the way from the middle. */
  addQuad(a: Triple, b: Triple, c: Triple, d: Triple, start: Ink, end: Ink, shape: number, softness: number): void;
  /** Paints the sky, the floor, and the quads added since the last time. */
  paint(camera: Pinhole, colors: HorizonColors): void;
}

const HORIZON_ORDER = ['haze', 'sky', 'zenith', 'ground', 'farGround', 'pool'] as const;

const MAX_QUADS = 4096;
const FLOATS_PER_QUAD = 32;

export function createSceneryCanvas({ kernel, memory, picture, allocate }: PixelWorkspace): SceneryCanvas {
  const { width, height, data } = picture;
  const sizes = {
    horizon: 160,
    camera: 64,
    quads: MAX_QUADS * FLOATS_PER_QUAD * 4,
    nodes: 4096,
  };
  const at = allocate(sizes);
  const [horizon, columns, quads] = (['horizon', 'camera', 'quads'] as const).map(
    (name) => new Float32Array(memory, at[name], sizes[name] / 4),
  );
  const [view, projection, rays] = [new Matrix4(), new Matrix4(), new Matrix3()];
  let count = 0;
  return {
    addQuad(a, b, c, d, start, end, shape, softness) {
      if (count === MAX_QUADS) throw new Error(`a set drew more than ${MAX_QUADS} quads`);
      const first = count++ * FLOATS_PER_QUAD;
      for (let axis = 0; axis < 3; axis++) {
        quads[first + axis] = a[axis];
        quads[first + 4 + axis] = b[axis];
        quads[first + 8 + axis] = c[axis];
        quads[first + 12 + axis] = d[axis];
      }
      for (let channel = 0; channel < 4; channel++) {
        quads[first + 16 + channel] = start[channel];
        quads[first + 20 + channel] = end[channel];
      }
      quads[first + 24] = shape;
      quads[first + 25] = softness;
    },
    paint(camera, colors) {
      const [[fx, skew, cx], [, fy, cy]] = camera.K;
      projection
        .set(fx, -skew, -cx, 0, 0, fy, cy - height, 0, 0, 0, -1, 0, 0, 0, 0, 0)
        .multiply(viewMatrixOf(camera, view));
      projection.toArray(columns);
      const { elements } = rays.setFromMatrix4(projection).invert();
      const eye = new Vector3().setFromMatrixPosition(view.invert()).toArray();
      const rows = [
        ...HORIZON_ORDER.map((name) => colors[name]),
        eye,
        elements.slice(6),
        elements.slice(0, 3),
        elements.slice(3, 6),
      ];
      for (const [index, row] of rows.entries()) horizon.set(row, index * 4);
      kernel.paintScenery(data.byteOffset, at.horizon, at.nodes, at.camera, at.quads, count, width, height);
      count = 0;
    },
  };
}
