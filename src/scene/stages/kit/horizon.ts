import { BackSide, CircleGeometry, Group, Mesh, SphereGeometry, Vector3 } from 'three';
import type { Triple } from '../../../maths/pinhole.js';
import { LAYER, type SceneContext } from '../../part.js';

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

const RADIUS_METRES = 90;
const SIDES = 24;

const vertex = /* glsl */ `
  varying vec3 vWorld;
  void main() {
    vWorld = position;
    gl_Position = projectionMatrix * (viewMatrix * vec4(position, 1.0));
  }`;

const DECLARATIONS = 'varying vec3 vWorld; uniform vec3 haze, sky, zenith, ground, farGround, pool;';

const skyFragment = /* glsl */ `${DECLARATIONS}
  void main() {
    float height = vWorld.y * ${1 / RADIUS_METRES};
    float low = max(1.0 - height * 5.0, 0.0);
    float high = max(1.0 - height * 1.9, 0.0);
    gl_FragColor = vec4(mix(mix(zenith, sky, high * high), haze, low * low), 1.0);
  }`;

const floorFragment = /* glsl */ `${DECLARATIONS}
  void main() {
    float squared = dot(vWorld.xz, vWorld.xz);
    float lit = max(1.0 - squared * 0.075, 0.0);
    float far = squared / (squared + 130.0);
    gl_FragColor = vec4(mix(ground, farGround, far) + pool * (lit * lit * lit), 1.0);
  }`;

/** A dome and a floor that meet exactly, so that each pixel of the background is shaded once. */
export function createHorizon({ material }: SceneContext): { object: Group; paint(colors: HorizonColors): void } {
  const uniforms = Object.fromEntries(
    ['haze', 'sky', 'zenith', 'ground', 'farGround', 'pool'].map((name) => [name, { value: new Vector3() }]),
  );
  const dome = new Mesh(
    new SphereGeometry(RADIUS_METRES, SIDES, 4, 0, 2 * Math.PI, 0, Math.PI / 2),
    material({ vertex, fragment: skyFragment, uniforms, depth: 'none', side: BackSide }),
  );
  const floor = new Mesh(
    new CircleGeometry(RADIUS_METRES * 1.02, SIDES).rotateX(-Math.PI / 2),
    material({ vertex, fragment: floorFragment, uniforms, depth: 'none' }),
  );
  dome.renderOrder = LAYER.backdrop;
  floor.renderOrder = LAYER.floor;
  return {
    object: new Group().add(dome, floor),
    paint(colors) {
      for (const [name, color] of Object.entries(colors)) uniforms[name].value.fromArray(color);
    },
  };
}
