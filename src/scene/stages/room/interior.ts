import { Box3, type BufferGeometry, Frustum, Group, Matrix4, Mesh, Vector3 } from 'three';
import { PALETTE_ROLES } from '../../../maths/fields.js';
import { projectionMatrixOf, viewMatrixOf } from '../../../maths/pinhole.js';
import { smoothstep } from '../../../maths/scalar.js';
import type { Moment } from '../../../show/moment.js';
import { LAYER, type Part, type SceneContext } from '../../part.js';
import { faceted } from '../../prop/skin.js';
import { paintSphereMap, SPHERE_MAP_GLSL } from '../../prop/sphere-map.js';
import { bitmapTexture } from '../../texture.js';
import { bakeLight, blockersOf, LIGHT_KINDS, type Light } from './baking.js';
import { LEVEL_COUNT, readLevels } from './levels.js';
import { merge } from './merging.js';
import { flatten, type Piece, type Pieces } from './pieces.js';

export interface Interior {
  bounds: Box3;
  /** Walls, floor and ceiling, each with what lies flat on it. They are painted in order, without a depth test. */
  shell(): Pieces[];
  /** Each is one draw, and is skipped when it is out of the picture. */
  furniture(): Pieces[];
  lights: Light[];
  /** Sets the colour of each kind of light. */
  lightAt(moment: Moment, colors: Record<(typeof LIGHT_KINDS)[number], Vector3>): void;
}

/** Everything is worked out per vertex: a pixel only interpolates one colour. */
const vertex = (sphereMapped: boolean): string => /* glsl */ `
  ${SPHERE_MAP_GLSL}
  attribute vec4 paint, trait, motion, baked;
  uniform vec3 uPalette[${PALETTE_ROLES.length}], uLights[${LIGHT_KINDS.length}], uTerms;
  uniform float uLevels[${LEVEL_COUNT}];
  uniform sampler2D uSoftLight;
  varying vec3 vColor;
  void main() {
    vec4 seen = modelViewMatrix * vec4(position + motion.xyz * uLevels[int(motion.w)], 1.0);
    vec3 albedo = mix(paint.rgb, uPalette[int(trait.x)], paint.a);
    vec2 soft = ${sphereMapped ? 'textureLod(uSoftLight, sphereMapPlace(mat3(modelViewMatrix) * normal, seen.xyz), 0.0).rg' : 'vec2(0.7, 0.0)'};
    vec3 direct = uTerms.y * (baked.y * uLights[1] + baked.z * uLights[2] + baked.w * uLights[3]);
    vec3 light = uTerms.x * baked.x * uLights[0] * soft.x * 1.43 + direct;
    // A little of the light is not absorbed, so that a coloured lamp shows on a wall of any colour.
    vec3 lit = albedo * light + 0.13 * direct + uTerms.z * trait.z * soft.y * light;
    vColor = mix(lit, albedo, trait.y) * uLevels[int(trait.w)];
    gl_Position = projectionMatrix * seen;
  }`;

const FRAGMENT = 'varying vec3 vColor; void main() { gl_FragColor = vec4(vColor, 1.0); }';
/** Nothing moves further than this outside the box that it rests in. */
const MOTION_MARGIN_METRES = 0.3;

/** Red is a wide, soft key light with a rim, and green its highlight. */
function softLight(x: number, y: number, z: number): number[] {
  const key = -0.35 * x + 0.7 * y + 0.62 * z;
  const rim = 0.12 * smoothstep(0.5, 0, z) * smoothstep(-0.4, 0.6, y);
  return [0.42 + 0.56 * smoothstep(-0.3, 1.1, key) + rim, 0.6 * smoothstep(0.72, 1, key) + 2 * rim, 0, 1];
}

const baked = new Map<Interior, Record<'shell' | 'furniture', BufferGeometry[]>>();

/** A room is the same in every show, so a process bakes it once. */
function bakedOnce(interior: Interior): Record<'shell' | 'furniture', BufferGeometry[]> {
  const known = baked.get(interior);
  if (known) return known;
  const furniture = interior.furniture().map(flatten);
  const blockers = furniture.flatMap(blockersOf);
  const bake = (pieces: Piece[]): BufferGeometry => {
    const others = blockers.filter(({ owner }) => owner !== pieces);
    return merge(pieces, (point, normal) => bakeLight(point, normal, interior.bounds, interior.lights, others));
  };
  const result = { shell: interior.shell().map(flatten).map(bake), furniture: furniture.map(bake) };
  baked.set(interior, result);
  return result;
}

export function createInterior({ material, show }: SceneContext, interior: Interior): Part {
  const { ambient, diffuse, specular, shading } = show.preset.stage.furniture;
  const colors = { ambient: new Vector3(), window: new Vector3(), lamp: new Vector3(), accent: new Vector3() };
  const uniforms = {
    uPalette: { value: PALETTE_ROLES.map(() => new Vector3()) },
    uLights: { value: LIGHT_KINDS.map((kind) => colors[kind]) },
    uLevels: { value: new Float32Array(LEVEL_COUNT) },
    uTerms: { value: new Vector3(ambient, diffuse, specular) },
    uSoftLight: { value: bitmapTexture(paintSphereMap(32, softLight), 'smooth') },
  };
  const { shell, furniture } = bakedOnce(interior);
  const flat = material({ vertex: vertex(false), fragment: FRAGMENT, uniforms, depth: 'none' });
  const solid = material({ vertex: vertex(true), fragment: FRAGMENT, uniforms });
  const meshes = [
    ...shell.map((each) => Object.assign(new Mesh(each.clone(), flat), { renderOrder: LAYER.backdrop })),
    ...furniture.map((each) =>
      Object.assign(new Mesh(shading === 'flat' ? faceted(each) : each.clone(), solid), { renderOrder: LAYER.scenery }),
    ),
  ];
  const boxes = meshes.map(({ geometry }) =>
    new Box3().setFromArray(geometry.attributes.position.array).expandByScalar(MOTION_MARGIN_METRES),
  );
  const [frustum, view, projection] = [new Frustum(), new Matrix4(), new Matrix4()];
  return {
    object: new Group().add(...meshes),
    update(moment) {
      for (const [at, role] of PALETTE_ROLES.entries()) uniforms.uPalette.value[at].fromArray(moment.palette[role]);
      interior.lightAt(moment, colors);
      readLevels(moment, show.score.durationSeconds, uniforms.uLevels.value);
      projectionMatrixOf(moment.camera, show, projection).multiply(viewMatrixOf(moment.camera, view));
      frustum.setFromProjectionMatrix(projection);
      for (const [at, mesh] of meshes.entries()) mesh.visible = frustum.intersectsBox(boxes[at]);
    },
  };
}
