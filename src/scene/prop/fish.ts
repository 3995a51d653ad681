import { Box3, type BufferGeometry, SphereGeometry, SplineCurve, TorusGeometry, Vector2, Vector3 } from 'three';
import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import { lerp, smoothstep } from '../../maths/scalar.js';
import type { PropModel } from '../../show/models/prop-model.js';

type Finish = readonly [red: number, green: number, blue: number, mirror: number];
/** A function gives the finish of each vertex. */
type Piece = [BufferGeometry, Finish | ((vertex: number) => Finish)];

const CHROME: Finish = [1, 1, 1, 1];
const ROSE: Finish = [1, 0.36, 0.42, 0.3];
const WHITE: Finish = [1, 1, 1, 0];
const BLACK: Finish = [0.03, 0.02, 0.06, 0];
const COLUMNS_PER_RIB = 3;

/** Less of a mirror than the body, and darker in its grooves, so that a flat fin is never lost in one reflection. */
const ribbed = (column: number): Finish =>
  column % COLUMNS_PER_RIB === 0 ? [0.3, 0.38, 0.55, 0.85] : [0.84, 0.91, 1, 0.88];

/** Takes x, y, x, y and so on. */
function spline(...numbers: number[]): SplineCurve {
  return new SplineCurve(numbers.flatMap((x, at) => (at % 2 ? [] : [new Vector2(x, numbers[at + 1])])));
}

/** Half the body's height along its length, from the nose at +x to the root of the tail. */
// biome-ignore format: pairs
const PROFILE = spline(
  0.465, 0, 0.44, 0.07, 0.375, 0.146, 0.285, 0.194, 0.19, 0.212,
  0.08, 0.204, -0.06, 0.152, -0.19, 0.07, -0.26, 0.05, -0.31, 0,
);
const SLIMNESS = 0.58;

function body(): BufferGeometry {
  const surface = (around: number, along: number, point: Vector3): void => {
    const { x, y: radius } = PROFILE.getPoint(along);
    const [up, out] = [Math.cos(2 * Math.PI * around), -Math.sin(2 * Math.PI * around)];
    const droop = 0.03 * Math.max(0, (x - 0.25) / 0.2) ** 2;
    const girth = Math.max(radius, 1e-4);
    // The head stands proud of the flanks, and the rings bow backwards there: that makes a curved gill.
    const cheek = 1 + 0.07 * out * out * smoothstep(0.2, 0.24, x);
    point.set(x - girth * girth * out * out, girth * up - droop, girth * SLIMNESS * cheek * out);
  };
  return new ParametricGeometry(surface, 22, 27);
}

/** Two ribbed sheets, back to back, that fan out from `root` to `edge`. */
function fin(root: SplineCurve, edge: SplineCurve, ribs: number): Piece[] {
  const columns = ribs * COLUMNS_PER_RIB;
  return [1, -1].map((side) => {
    const surface = (u: number, out: number, point: Vector3): void => {
      const along = side > 0 ? u : 1 - u;
      const groove = Math.cos(2 * Math.PI * ribs * along);
      const { x, y } = root.getPoint(along).lerp(edge.getPoint(along), out * (1 - 0.018 * groove));
      const plump = Math.sqrt(Math.max(0, Math.sin(Math.PI * along))) * (1 - out * out);
      point.set(x, y, side * lerp(0.0005, 0.02, plump) - 0.0016 * groove * out);
    };
    return [new ParametricGeometry(surface, columns, 3), (vertex) => ribbed(vertex % (columns + 1))];
  });
}

/** A band of a ball that looks along +z, between two angles from its front. */
function zone(radius: number, from: number, to: number, rings: number, sides = 18): BufferGeometry {
  return new SphereGeometry(radius, sides, rings, 0, 2 * Math.PI, from, to - from).rotateX(Math.PI / 2);
}

function flank(side: number): Piece[] {
  const onEye = (geometry: BufferGeometry, forward: number, up: number): BufferGeometry =>
    geometry
      .rotateX(-up)
      .rotateY(side > 0 ? forward : Math.PI - forward)
      .translate(0.31, 0.062, side * 0.072);
  const paddle = fin(spline(0, 0.022, 0, -0.022), spline(-0.11, 0.04, -0.16, -0.01, -0.135, -0.06, -0.07, -0.075), 4);
  for (const [sheet] of paddle) sheet.rotateY(side * 0.55).translate(0.12, -0.06, side * 0.112);
  return [
    [onEye(zone(0.0725, 0, 0.16, 1, 10), 0.3, 0.42), WHITE],
    [onEye(zone(0.0705, 0, 0.56, 2), 0.5, 0.16), BLACK],
    [onEye(zone(0.068, 0, 1.02, 3), 0.38, 0.24), WHITE],
    [onEye(zone(0.068, 1.02, 1.9, 2), 0.38, 0.24), [0.16, 0.2, 0.32, 0.5]],
    ...paddle,
  ];
}

function pieces(): Piece[] {
  const atMouth = (geometry: BufferGeometry): BufferGeometry =>
    geometry
      .rotateX(0.15)
      .rotateY(Math.PI / 2)
      .translate(0.457, -0.034, 0);
  // Each lip is a plump arc that pouts forwards.
  const lip = (side: number): BufferGeometry =>
    new TorusGeometry(0.036, 0.02, 8, 9, Math.PI)
      .rotateX(0.75)
      .rotateZ(side > 0 ? 0 : Math.PI)
      .translate(0, side * 0.004, -0.018);
  const tail = spline(-0.41, 0.235, -0.49, 0.19, -0.47, 0.08, -0.415, 0, -0.47, -0.08, -0.49, -0.19, -0.41, -0.235);
  return [
    ...flank(1),
    ...flank(-1),
    [atMouth(lip(1)), ROSE],
    [atMouth(lip(-1)), ROSE],
    [atMouth(zone(0.04, 0, 1.3, 2, 10).translate(0, 0, -0.03)), BLACK],
    [body(), CHROME],
    ...fin(spline(-0.19, 0.058, -0.21, 0, -0.19, -0.058), tail, 10),
    ...fin(spline(0.27, 0.18, 0.1, 0.18, -0.08, 0.12), spline(0.22, 0.23, 0.1, 0.325, -0.04, 0.3, -0.14, 0.17), 7),
    ...fin(spline(-0.09, -0.11, 0.06, -0.18), spline(-0.15, -0.16, -0.11, -0.25, 0, -0.25), 4),
  ];
}

function build(): PropModel {
  const [positions, normals, colors, indices]: number[][] = [[], [], [], []];
  for (const [{ attributes, index }, finish] of pieces()) {
    const first = positions.length / 3;
    positions.push(...attributes.position.array);
    normals.push(...attributes.normal.array);
    for (let vertex = 0; vertex < attributes.position.count; vertex++)
      colors.push(...(typeof finish === 'function' ? finish(vertex) : finish));
    for (const corner of index?.array ?? []) indices.push(first + corner);
  }
  const surface = {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    colors: Float32Array.from(colors),
    indices: Uint32Array.from(indices),
  };
  const extent = new Box3().setFromArray(positions).getSize(new Vector3()).toArray();
  return { surfaces: [surface], extent, solid: true };
}

let built: PropModel | undefined;

/** The fish, with its nose at +x: one solid surface with no texture. */
export function fishModel(): PropModel {
  built ??= build();
  return built;
}
