import {
  Box3,
  type BufferGeometry,
  CatmullRomCurve3,
  SphereGeometry,
  SplineCurve,
  TubeGeometry,
  Vector2,
  Vector3,
} from 'three';
import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import { lerp } from '../../maths/scalar.js';
import type { PropModel } from '../../show/models/prop-model.js';

type Finish = readonly [red: number, green: number, blue: number, mirror: number];
type Piece = [BufferGeometry, Finish];

const CHROME: Finish = [1, 1, 1, 1];
/** Less of a mirror than the body, so that a flat fin is never lost in one dark reflection. */
const FIN: Finish = [0.78, 0.9, 1, 0.72];
const ROSE: Finish = [1, 0.42, 0.45, 0.55];
const WHITE: Finish = [1, 1, 1, 0];
const BLACK: Finish = [0.03, 0.02, 0.06, 0];

/** Takes x, y, x, y and so on. */
function spline(...numbers: number[]): SplineCurve {
  return new SplineCurve(numbers.flatMap((x, at) => (at % 2 ? [] : [new Vector2(x, numbers[at + 1])])));
}

/** Half the body's height along its length, from the nose at +x to the root of the tail. */
// biome-ignore format: pairs
const PROFILE = spline(
  0.465, 0, 0.44, 0.07, 0.365, 0.152, 0.25, 0.203, 0.12, 0.212, 0, 0.185, -0.1, 0.13, -0.19, 0.07, -0.26, 0.05, -0.31, 0,
);
const SLIMNESS = 0.6;

function body(): BufferGeometry {
  return new ParametricGeometry(
    (around, along, point) => {
      const { x, y: radius } = PROFILE.getPoint(along);
      const angle = 2 * Math.PI * around;
      const droop = 0.03 * Math.max(0, (x - 0.25) / 0.2) ** 2;
      const girth = Math.max(radius, 1e-4);
      point.set(x, girth * Math.cos(angle) - droop, -girth * SLIMNESS * Math.sin(angle));
    },
    24,
    27,
  );
}

/** Two ribbed sheets, back to back, that fan out from `root` to `edge`. */
function fin(root: SplineCurve, edge: SplineCurve, ribs: number): BufferGeometry[] {
  return [1, -1].map(
    (side) =>
      new ParametricGeometry(
        (u, out, point) => {
          const along = side > 0 ? u : 1 - u;
          const rib = Math.cos(2 * Math.PI * ribs * along);
          const { x, y } = root.getPoint(along).lerp(edge.getPoint(along), out * (1 - 0.015 * rib));
          const plump = Math.sqrt(Math.max(0, Math.sin(Math.PI * along))) * (1 - out * out);
          point.set(x, y, side * lerp(0.0005, 0.02, plump) - 0.0016 * rib * out);
        },
        ribs * 4,
        3,
      ),
  );
}

/** The front of a ball that looks along +z. */
function cap(radius: number, reach: number, rings: number): BufferGeometry {
  return new SphereGeometry(radius, 14, rings, 0, 2 * Math.PI, 0, reach).rotateX(Math.PI / 2);
}

function flank(side: number): Piece[] {
  const onEye = (geometry: BufferGeometry, forward: number, up: number): BufferGeometry =>
    geometry
      .rotateX(-up)
      .rotateY(side > 0 ? forward : Math.PI - forward)
      .translate(0.325, 0.062, side * 0.062);
  const paddle = fin(spline(0, 0.018, 0, -0.018), spline(-0.12, 0.045, -0.165, -0.01, -0.13, -0.06, -0.06, -0.07), 3);
  return [
    [onEye(cap(0.066, 1.7, 4), 0.4, 0.1), WHITE],
    [onEye(cap(0.068, 0.62, 2), 0.5, 0.05), BLACK],
    [onEye(cap(0.0705, 0.17, 1), 0.3, 0.3), WHITE],
    ...paddle.map((sheet): Piece => [sheet.rotateY(side * 0.55).translate(0.15, -0.055, side * 0.112), FIN]),
  ];
}

function pieces(): Piece[] {
  const fins = [
    fin(
      spline(-0.19, 0.058, -0.21, 0, -0.19, -0.058),
      spline(-0.41, 0.235, -0.49, 0.19, -0.47, 0.08, -0.415, 0, -0.47, -0.08, -0.49, -0.19, -0.41, -0.235),
      6,
    ),
    fin(spline(0.27, 0.17, 0.1, 0.17, -0.08, 0.1), spline(0.22, 0.23, 0.1, 0.325, -0.04, 0.3, -0.14, 0.17), 5),
    fin(spline(-0.09, -0.09, 0.06, -0.17), spline(-0.15, -0.15, -0.11, -0.25, 0, -0.24), 3),
  ];
  const lips = [
    [0.468, 0, 0],
    [0.452, -0.012, 0.036],
    [0.412, -0.022, 0.062],
    [0.435, -0.066, 0.036],
    [0.45, -0.078, 0],
  ];
  const mouth = [
    ...lips,
    ...lips
      .slice(1, -1)
      .toReversed()
      .map(([x, y, z]) => [x, y, -z]),
  ];
  return [
    [body(), CHROME],
    ...fins.flat().map((sheet): Piece => [sheet, FIN]),
    [
      new TubeGeometry(
        new CatmullRomCurve3(
          mouth.map(([x, y, z]) => new Vector3(x, y, z)),
          true,
        ),
        16,
        0.02,
        6,
        true,
      ),
      ROSE,
    ],
    [
      cap(0.046, 1.6, 2)
        .rotateY(Math.PI / 2)
        .translate(0.421, -0.036, 0),
      BLACK,
    ],
    ...flank(1),
    ...flank(-1),
  ];
}

/** The fish, with its nose at +x. */
export function createFishModel(): PropModel {
  const [positions, normals, colors, indices]: number[][] = [[], [], [], []];
  for (const [{ attributes, index }, finish] of pieces()) {
    const first = positions.length / 3;
    positions.push(...attributes.position.array);
    normals.push(...attributes.normal.array);
    for (let vertex = 0; vertex < attributes.position.count; vertex++) colors.push(...finish);
    for (const corner of index?.array ?? []) indices.push(first + corner);
  }
  const surface = {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    colors: Float32Array.from(colors),
    indices: Uint32Array.from(indices),
  };
  return {
    surfaces: [surface],
    extent: new Box3().setFromArray(positions).getSize(new Vector3()).toArray(),
    solid: true,
  };
}
