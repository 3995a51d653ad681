import { Matrix4, Vector3 } from 'three';
import { type Pinhole, type Triple, viewMatrixOf } from '../../../maths/pinhole.js';
import { lerp } from '../../../maths/scalar.js';
import { type Ink, type SceneryCanvas, SHAPE } from './canvas.js';

export const solid = (color: Triple, alpha = 1): Ink => [color[0] * alpha, color[1] * alpha, color[2] * alpha, alpha];
export const light = (color: Triple, amount: number): Ink => [
  color[0] * amount,
  color[1] * amount,
  color[2] * amount,
  0,
];
export const NO_INK: Ink = [0, 0, 0, 0];

const dimmed = (ink: Ink, share: number): Ink => [ink[0] * share, ink[1] * share, ink[2] * share, ink[3] * share];
const mirrored = (point: Triple): Triple => [point[0], -point[1], point[2]];

/** `point` moved `times` along `step`. */
export function moved(point: Triple, step: Triple, times = 1): Triple {
  return [point[0] + step[0] * times, point[1] + step[1] * times, point[2] + step[2] * times];
}

const forward = new Vector3();
const sideways = new Vector3();
const fromEye = new Vector3();

/** Draws flat shapes in the world, back to front. Lines and dots turn to face the camera. */
export class Pen {
  private readonly placement = new Matrix4();
  private readonly eye = new Vector3();
  private mirror?: { gloss: number; depth: number };

  constructor(private readonly canvas: SceneryCanvas) {}

  lookFrom(camera: Pinhole): void {
    this.eye.setFromMatrixPosition(viewMatrixOf(camera, this.placement).invert());
  }

  /** Draws what `draw` draws upside down in the floor, fading out `depth` metres down. */
  reflect(gloss: number, depth: number, draw: () => void): void {
    this.mirror = { gloss, depth };
    draw();
    this.mirror = undefined;
  }

  /** Whether a surface at `point` with this normal shows its front to the camera. */
  faces(point: Triple, normal: Triple): boolean {
    return fromEye.fromArray(point).sub(this.eye).dot(forward.fromArray(normal)) < 0;
  }

  /** The ink runs from `start` on the side ab to `end` on cd. The quad must be flat and convex; c and d may be one point. */
  quad(
    a: Triple,
    b: Triple,
    c: Triple,
    d: Triple,
    start: Ink,
    end = start,
    shape: number = SHAPE.polygon,
    softness = 0,
  ): void {
    const { canvas, mirror } = this;
    if (!mirror) {
      canvas.addQuad(a, b, c, d, start, end, shape, softness);
      return;
    }
    const [first, last] = [a[1] + b[1], c[1] + d[1]].map(
      (heights) => mirror.gloss * Math.max(0, 1 - heights / 2 / mirror.depth),
    );
    if (first + last === 0) return;
    canvas.addQuad(
      mirrored(a),
      mirrored(b),
      mirrored(c),
      mirrored(d),
      dimmed(start, first),
      dimmed(end, last),
      shape,
      softness,
    );
  }

  /** An upright rectangle that stands on `foot` and reaches `half` to each side. */
  panel(foot: Triple, half: Triple, height: number, bottom: Ink, top = bottom): void {
    const head: Triple = [foot[0], foot[1] + height, foot[2]];
    this.quad(moved(foot, half, -1), moved(foot, half), moved(head, half), moved(head, half, -1), bottom, top);
  }

  /** An ellipse with two half axes. The ink runs along the second. */
  ellipse(centre: Triple, across: Triple, along: Triple, start: Ink, end = start, softness = 0): void {
    const near = moved(centre, along, -1);
    const far = moved(centre, along);
    this.quad(
      moved(near, across, -1),
      moved(near, across),
      moved(far, across),
      moved(far, across, -1),
      start,
      end,
      SHAPE.ellipse,
      softness,
    );
  }

  dot(centre: Triple, radius: number, ink: Ink, softness = 0): void {
    const m = this.placement.elements;
    this.ellipse(
      centre,
      [m[0] * radius, m[1] * radius, m[2] * radius],
      [m[4] * radius, m[5] * radius, m[6] * radius],
      ink,
      ink,
      softness,
    );
  }

  /** Fills an outline that is the same on both sides of x = 0, given one side from end to end. */
  fillMirrored(side: readonly Triple[], inkAt: (height: number) => Ink): void {
    for (let index = 1; index < side.length; index++) {
      const [from, to] = [side[index - 1], side[index]].sort((a, b) => Math.abs(b[0]) - Math.abs(a[0]));
      this.quad(
        from,
        [-from[0], from[1], from[2]],
        [-to[0], to[1], to[2]],
        to,
        inkAt(from[1]),
        inkAt(to[1]),
        SHAPE.strip,
      );
    }
  }

  /** A ribbon through points. Width and ink may change along it, from 0 at the first point to 1 at the last. */
  path(
    points: readonly Triple[],
    width: number | ((share: number) => number),
    ink: Ink | ((share: number) => Ink),
    softness = 0,
  ): void {
    const last = points.length - 1;
    const closed = points[0] === points[last];
    let [left, right, before] = [points[0], points[0], NO_INK];
    for (let index = 0; index <= last; index++) {
      const point = points[index];
      const half = (typeof width === 'number' ? width : width(index / last)) / 2;
      const here = typeof ink === 'function' ? ink(index / last) : ink;
      const previous = index > 0 ? points[index - 1] : points[closed ? last - 1 : 0];
      const side = this.sideAt(previous, point, index < last ? points[index + 1] : points[closed ? 1 : last]);
      const nextLeft = moved(point, side, -half);
      const nextRight = moved(point, side, half);
      if (index > 0)
        this.quad(left, right, nextRight, nextLeft, before, here, last > 1 ? SHAPE.strip : SHAPE.polygon, softness);
      left = nextLeft;
      right = nextRight;
      before = here;
    }
  }

  /** A cone of light that fades with distance. */
  beam(from: Triple, to: Triple, endWidth: number, ink: Ink): void {
    const points = [0, 1, 2, 3].map((step) => moved(from, moved(to, from, -1), step / 3));
    this.path(
      points,
      (share) => lerp(0.12, endWidth, share),
      (share) => dimmed(ink, (1 - share) ** 1.4),
      0.8,
    );
  }

  /** The direction across a ribbon at a bend, lengthened to keep the ribbon's width through the mitre. */
  private sideAt(before: Triple, point: Triple, after: Triple): Triple {
    forward.set(point[0] - before[0], point[1] - before[1], point[2] - before[2]).normalize();
    sideways
      .set(after[0] - point[0], after[1] - point[1], after[2] - point[2])
      .normalize()
      .add(forward);
    const mitre = before === point || after === point ? 1 : 2 / Math.max(0.9, sideways.length());
    const { x, y, z } = sideways.cross(fromEye.set(point[0], point[1], point[2]).sub(this.eye)).setLength(mitre);
    return [x, y, z];
  }
}
