import { Matrix4, Vector3 } from 'three';
import { type Pinhole, type Triple, viewMatrixOf } from '../../../maths/pinhole.js';
import { lerp } from '../../../maths/scalar.js';
import type { Ink, QuadBuffer } from './quad-buffer.js';

export const solid = ([red, green, blue]: Triple, alpha = 1): Ink => [red * alpha, green * alpha, blue * alpha, alpha];
export const light = ([red, green, blue]: Triple, amount: number): Ink => [
  red * amount,
  green * amount,
  blue * amount,
  0,
];
export const NO_INK: Ink = [0, 0, 0, 0];

/** `point` moved `times` along `step`. */
export function moved(point: Triple, step: Triple, times = 1): Triple {
  return [point[0] + step[0] * times, point[1] + step[1] * times, point[2] + step[2] * times];
}

/** A line thinner than this is drawn this wide and fainter, so that it never breaks up or crawls. */
const THINNEST_PIXELS = 2.6;

const forward = new Vector3();
const sideways = new Vector3();
const towardsEye = new Vector3();

/** Draws flat shapes in the world, back to front. Lines and dots turn to face the camera. */
export class Pen {
  private readonly placement = new Matrix4();
  private readonly eye = new Vector3();
  private metresPerPixelAtOneMetre = 0;
  private mirror?: { gloss: number; depth: number };

  constructor(private readonly quads: QuadBuffer) {}

  begin(camera: Pinhole): void {
    this.eye.setFromMatrixPosition(viewMatrixOf(camera, this.placement).invert());
    this.metresPerPixelAtOneMetre = 1 / camera.K[1][1];
    this.quads.clear();
  }

  /** Draws what `draw` draws upside down in the floor, fading out `depth` metres down. */
  reflect(gloss: number, depth: number, draw: () => void): void {
    this.mirror = { gloss, depth };
    draw();
    this.mirror = undefined;
  }

  /** Whether a surface at `point` with this normal shows its front to the camera. */
  faces(point: Triple, normal: Triple): boolean {
    return towardsEye.fromArray(point).sub(this.eye).dot(forward.fromArray(normal)) < 0;
  }

  /** The ink runs from `start` on the side `ab` to `end` on the side `cd`. */
  quad(a: Triple, b: Triple, c: Triple, d: Triple, start: Ink, end = start): void {
    if (this.unseen(Math.min(a[1], b[1], c[1], d[1]))) return;
    this.corner(a, start);
    this.corner(b, start);
    this.corner(c, end);
    this.corner(d, end);
  }

  /** An upright rectangle that stands on `foot` and reaches `half` to each side. */
  panel(foot: Triple, half: Triple, height: number, bottom: Ink, top = bottom): void {
    const head: Triple = [foot[0], foot[1] + height, foot[2]];
    this.quad(moved(foot, half, -1), moved(foot, half), moved(head, half), moved(head, half, -1), bottom, top);
  }

  /** An ellipse with two half axes. The ink runs along the second. */
  ellipse(centre: Triple, across: Triple, along: Triple, start: Ink, end = start, softness = 0): void {
    if (this.unseen(centre[1] - Math.abs(along[1]))) return;
    const [near, far] = [moved(centre, along, -1), moved(centre, along)];
    this.corner(moved(near, across, -1), start, -1, -1, softness);
    this.corner(moved(near, across), start, 1, -1, softness);
    this.corner(moved(far, across), end, 1, 1, softness);
    this.corner(moved(far, across, -1), end, -1, 1, softness);
  }

  dot(centre: Triple, radius: number, ink: Ink, softness = 0): void {
    const m = this.placement.elements;
    const drawn = Math.max(radius, this.thinnest(centre) / 2);
    const faded = dimmed(ink, (radius / drawn) ** 2);
    this.ellipse(
      centre,
      [m[0] * drawn, m[1] * drawn, m[2] * drawn],
      [m[4] * drawn, m[5] * drawn, m[6] * drawn],
      faded,
      faded,
      softness,
    );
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
    points.forEach((point, index) => {
      const wanted = typeof width === 'number' ? width : width(index / last);
      const drawn = Math.max(wanted, this.thinnest(point));
      const here = dimmed(typeof ink === 'function' ? ink(index / last) : ink, wanted / drawn);
      const side = this.sideAt(
        points[index - 1] ?? (closed ? points[last - 1] : point),
        point,
        points[index + 1] ?? (closed ? points[1] : point),
      );
      const [nextLeft, nextRight] = [moved(point, side, -drawn / 2), moved(point, side, drawn / 2)];
      if (index > 0 && !this.unseen(Math.min(point[1], points[index - 1][1]))) {
        this.corner(left, before, -1, 0, softness);
        this.corner(right, before, 1, 0, softness);
        this.corner(nextRight, here, 1, 0, softness);
        this.corner(nextLeft, here, -1, 0, softness);
      }
      [left, right, before] = [nextLeft, nextRight, here];
    });
  }

  /** A cone of light that fades with distance. Its steps lengthen as it widens, so that its shading has no kinks. */
  beam(from: Triple, to: Triple, endWidth: number, ink: Ink, softness = 0.75): void {
    const reach = (share: number): number => share ** 2.2;
    const points = [0, 1, 2, 3, 4, 5, 6].map((step) => moved(from, moved(to, from, -1), reach(step / 6)));
    this.path(
      points,
      (share) => lerp(0.12, endWidth, reach(share)),
      (share) => dimmed(ink, (1 - reach(share)) ** 1.3),
      softness,
    );
  }

  /** The direction across a ribbon at a bend, lengthened to keep the ribbon's width through the mitre. */
  private sideAt(before: Triple, point: Triple, after: Triple): Triple {
    forward.set(point[0] - before[0], point[1] - before[1], point[2] - before[2]).normalize();
    sideways.set(after[0] - point[0], after[1] - point[1], after[2] - point[2]).normalize();
    const mitre =
      before === point || after === point ? 1 : 2 / Math.max(0.9, towardsEye.addVectors(forward, sideways).length());
    towardsEye.fromArray(point).sub(this.eye);
    const { x, y, z } = sideways.add(forward).cross(towardsEye).setLength(mitre);
    return [x, y, z];
  }

  private thinnest([x, y, z]: Triple): number {
    const { eye } = this;
    return (
      Math.sqrt((x - eye.x) ** 2 + (y - eye.y) ** 2 + (z - eye.z) ** 2) *
      this.metresPerPixelAtOneMetre *
      THINNEST_PIXELS
    );
  }

  private unseen(lowestY: number): boolean {
    return this.mirror !== undefined && lowestY >= this.mirror.depth;
  }

  private corner(position: Triple, ink: Ink, u = 0, v = 0, softness = 0): void {
    const { mirror } = this;
    const opacity = mirror ? mirror.gloss * Math.max(0, 1 - position[1] / mirror.depth) : 1;
    this.quads.corner(mirror ? [position[0], -position[1], position[2]] : position, ink, opacity, u, v, softness);
  }
}

function dimmed(ink: Ink, share: number): Ink {
  return share >= 1 ? ink : [ink[0] * share, ink[1] * share, ink[2] * share, ink[3] * share];
}
