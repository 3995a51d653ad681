import {
  BoxGeometry,
  BufferGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  LatheGeometry,
  PlaneGeometry,
  RingGeometry,
  Shape,
  ShapeGeometry,
  SphereGeometry,
  Vector2,
  Vector3,
} from 'three';
import type { Triple } from '../../../maths/pinhole.js';
import type { Paint } from './paints.js';
import { type Piece, piece } from './pieces.js';

type Coat = Piece['paint'];

/** Solids stand on y = 0, centred in x and z. Flat shapes are centred, and face +z. */
export function block(paint: Coat, [width, height, depth]: Triple): Piece {
  return piece(new BoxGeometry(width, height, depth).translate(0, height / 2, 0), paint);
}

/** A block with rounded edges. */
export function rounded(paint: Coat, size: Triple, radius: number): Piece {
  const steps = radius > 0.06 ? 5 : 3;
  const geometry = new BoxGeometry(steps, steps, steps, steps, steps, steps);
  const { position, normal } = geometry.attributes;
  const core = new Vector3(...size).divideScalar(2).subScalar(radius);
  const [point, outward] = [new Vector3(), new Vector3()];
  for (let at = 0; at < position.count; at++) {
    point.fromBufferAttribute(position, at);
    const corner = new Vector3(Math.sign(point.x), Math.sign(point.y), Math.sign(point.z));
    outward.copy(point).addScaledVector(corner, -0.5).normalize();
    corner.multiply(core).addScaledVector(outward, radius);
    position.setXYZ(at, corner.x, corner.y + size[1] / 2, corner.z);
    normal.setXYZ(at, outward.x, outward.y, outward.z);
  }
  return piece(geometry, paint);
}

export function ball(paint: Coat, [width, height, depth]: Triple, sides = 14): Piece {
  const geometry = new SphereGeometry(0.5, sides, Math.ceil(sides * 0.6));
  return piece(geometry.translate(0, 0.5, 0).scale(width, height, depth), paint);
}

export function rod(paint: Coat, radius: number, height: number, topRadius = radius): Piece {
  return piece(new CylinderGeometry(topRadius, radius, height, 6, 1, true).translate(0, height / 2, 0), paint);
}

const points = (numbers: number[]): Vector2[] =>
  numbers.flatMap((x, at) => (at % 2 ? [] : [new Vector2(x, numbers[at + 1])]));

/** Turned on a lathe. `outline` is radius, height, radius, height and so on, from the bottom up. */
export function turned(paint: Coat, outline: number[], sides = 14): Piece {
  return piece(new LatheGeometry(points(outline), sides), paint);
}

export function sheet(paint: Coat, width: number, height: number, columns = 1, rows = 1): Piece {
  return piece(new PlaneGeometry(width, height, columns, rows), paint);
}

/** A disc or a ring, or its share of one from the right, anticlockwise. */
export function ring(paint: Coat, inner: number, outer: number, share = 1): Piece {
  const sides = Math.ceil(share * (10 + 42 * Math.sqrt(outer)));
  return piece(new RingGeometry(inner, outer, sides, Math.ceil((outer - inner) / 0.3), 0, 2 * Math.PI * share), paint);
}

/** `outline` is x, y, x, y and so on. */
export function polygon(paint: Coat, outline: number[]): Piece {
  return piece(new ShapeGeometry(new Shape(points(outline))), paint);
}

interface Grid {
  known: Map<number, number>;
  positions: number[];
  indices: number[];
}

/** A grid fine enough to carry shadows, as one piece for each paint. A cell without a paint is left out. */
export function tiling(
  [width, height]: readonly [number, number],
  [columns, rows]: readonly [number, number],
  paintOf: (cell: { column: number; row: number; x: number; y: number }) => Paint | undefined,
): Piece[] {
  const grids = new Map<Paint, Grid>();
  const xAt = (column: number): number => width * (column / columns - 0.5);
  const yAt = (row: number): number => height * (row / rows - 0.5);
  for (let cell = 0; cell < columns * rows; cell++) {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    const paint = paintOf({ column, row, x: xAt(column + 0.5), y: yAt(row + 0.5) });
    if (!paint) continue;
    const grid: Grid = grids.get(paint) ?? { known: new Map(), positions: [], indices: [] };
    grids.set(paint, grid);
    for (const corner of [0, 1, 3, 0, 3, 2]) {
      const [across, up] = [column + (corner & 1), row + (corner >> 1)];
      const key = up * (columns + 1) + across;
      const vertex = grid.known.get(key) ?? grid.positions.push(xAt(across), yAt(up), 0) / 3 - 1;
      grid.known.set(key, vertex);
      grid.indices.push(vertex);
    }
  }
  return [...grids].map(([paint, { positions, indices }]) => {
    const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));
    geometry.setIndex(indices).computeVertexNormals();
    return piece(geometry, paint);
  });
}
