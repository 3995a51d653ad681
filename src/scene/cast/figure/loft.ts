import { Matrix4, Vector3, Vector4 } from 'three';
import type { Triple } from '../../../maths/pinhole.js';
import { clamp, lerp } from '../../../maths/scalar.js';
import type { Swatch } from './outfit.js';
import type { Surface } from './surface.js';

/** One cross-section of a loft, in metres. */
export interface Ring {
  /** How far along the loft's axis it lies. */
  at: number;
  /** Half the width. 0 closes the end. */
  width: number;
  /** Half the depth, where that differs. */
  depth?: number;
  /** How far its centre is towards the front. */
  ahead?: number;
  /** The colour from this ring on. */
  swatch?: Swatch;
  shade?: number;
  /** Keeps an edge here at every level of detail, for bending or shading. */
  edge?: boolean;
}

export interface Loft extends Pick<Surface, 'skinAt' | 'mirrored' | 'slack' | 'columnsFrom'> {
  rings: readonly Ring[];
  origin?: Triple;
  axis?: Triple;
  front?: Triple;
  /** 0 is an ellipse; 0.2 is a well rounded box. */
  boxiness?: number;
  /** Where the mesh needs edges along its length, in ascending turns from the front. */
  seams?: readonly number[];
  /** Recolours the cell that lies `turn` from the front, after ring number `ring`. */
  pattern?(turn: number, ring: number): Swatch | undefined;
  /** Moves a point, in the loft's own axes. */
  warp?(point: Vector3, turn: number, v: number): void;
}

/** A smooth curve through the rings, with ring number n at v = n. */
function profileOf(rings: readonly Ring[]): (v: number) => Vector4 {
  const points = rings.map(({ at, width, depth = width, ahead = 0 }) => new Vector4(width, at, depth, ahead));
  const headings = points.map((point, index) => {
    const heading = (points[index + 1] ?? point).clone().sub(points[index - 1] ?? point);
    // A closed end is round, not pointed.
    return (point.x === 0 ? heading.setY(0).setW(0) : heading).normalize();
  });
  const result = new Vector4();
  let last = Number.NaN;
  return (v) => {
    // A whole ring is usually asked for in a row.
    if (v === last) return result;
    last = v;
    const index = clamp(Math.floor(v), 0, points.length - 2);
    const share = v - index;
    const length = result.subVectors(points[index + 1], points[index]).length();
    return result
      .multiplyScalar(share * share * (3 - 2 * share))
      .add(points[index])
      .addScaledVector(headings[index], length * share * (1 - share) ** 2)
      .addScaledVector(headings[index + 1], -length * share * share * (1 - share));
  };
}

/** A tube through rings. */
export function loft(shape: Loft): Surface {
  const { rings, origin = [0, 0, 0], axis = [0, 1, 0], front = [0, 0, 1], boxiness = 0, seams = [0] } = shape;
  const profileAt = profileOf(rings);
  const along = new Vector3(...axis).normalize();
  const across = along
    .clone()
    .cross(new Vector3(...front))
    .normalize();
  const placement = new Matrix4().makeBasis(across, along, across.clone().cross(along)).setPosition(...origin);
  const last = rings.length - 1;
  return {
    us: [...seams, seams[0] + 1],
    vs: rings.flatMap(({ swatch, edge }, index) => (swatch || edge || index === last ? [index] : [])),
    pointAt(turn, v, result) {
      const { x: width, y: at, z: depth, w: ahead } = profileAt(v);
      const sine = Math.sin(turn * 2 * Math.PI);
      const cosine = Math.cos(turn * 2 * Math.PI);
      const bulge = 1 + boxiness * 2 * (sine * cosine) ** 2;
      result.set(width * sine * bulge, at, depth * cosine * bulge + ahead);
      shape.warp?.(result, turn, v);
      return result.applyMatrix4(placement);
    },
    swatchAt(turn, v) {
      let ring = Math.floor(v);
      while (!rings[ring].swatch) ring--;
      return shape.pattern?.(turn, Math.floor(v)) ?? (rings[ring].swatch as Swatch);
    },
    shadeAt(v) {
      const ring = Math.min(Math.floor(v), last - 1);
      return lerp(rings[ring].shade ?? 1, rings[ring + 1].shade ?? 1, v - ring);
    },
    skinAt: shape.skinAt,
    mirrored: shape.mirrored,
    slack: shape.slack,
    columnsFrom: shape.columnsFrom,
  };
}
