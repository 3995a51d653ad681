import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  FrontSide,
  type IUniform,
  RepeatWrapping,
  type ShaderMaterial,
} from 'three';
import type { Bitmap } from '../../show/models/bitmap.js';
import type { PropSurface } from '../../show/models/prop-model.js';
import type { Deformation } from '../deformation.js';
import type { SceneContext } from '../part.js';
import { bitmapTexture } from '../texture.js';
import { SPHERE_MAP_GLSL } from './sphere-map.js';

const VARYINGS = 'varying vec2 vPlace, vUv; varying vec3 vLit, vShine;\n';

/** `swim` moves no vertex further, as a share of the fish's size. */
export const SWIM_REACH = 0.1;

const VERTEX = /* glsl */ `
attribute vec4 finish;
uniform float uSize, uLift, uSwim, uStroke, uFlatness;
uniform vec3 uTerms, uTint;

// The tail sweeps from side to side, and the fins that stand off the body paddle.
void swim(inout vec3 point, inout vec3 facing) {
  float aft = max(0.0, 0.35 - point.x);
  float angle = uStroke + 5.0 * point.x;
  point.y += uSwim * 0.5 * max(0.0, abs(point.z) - 0.135) * sin(uStroke + 2.0);
  point.z += uSwim * 0.13 * aft * aft * sin(angle);
  facing.x -= facing.z * uSwim * 0.13 * aft * (5.0 * aft * cos(angle) - 2.0 * sin(angle));
}

void main() {
  vec3 point = position, facing = normal;
  swim(point, facing);
  point = point * uSize + vec3(0.0, uLift, 0.0);
  facing = normalize(facing);
  deform(point, facing);
  vec4 seen = modelViewMatrix * vec4(point, 1.0);
  facing = mat3(modelViewMatrix) * facing;
  // A normal that points away belongs to a back face, or lies just round the outline.
  vec3 back = -normalize(seen.xyz);
  facing -= 2.0 * min(0.0, dot(facing, back)) * back;
  vec3 albedo = finish.rgb * uTint;
  vec3 light = uTerms.x * uShadeColor * 1.1 + uTerms.y * 0.62 * uKeyColor * smoothstep(-0.2, 0.9, dot(facing, KEY_DIRECTION));
  vLit = albedo * light * (1.0 - 0.93 * finish.a);
  vShine = uTerms.z * mix(vec3(0.17), albedo, finish.a) * mix(0.86, 1.0, uLight);
  // A flat face mirrors one thing at a time, so it is leant towards the bright part of the map.
  vPlace = sphereMapPlace(normalize(facing + uFlatness * (back + vec3(0.0, 0.1, 0.0))), seen.xyz);
  vUv = uv;
  gl_Position = projectionMatrix * seen;
}`;

function fragment(textured: boolean, cutOut: boolean): string {
  const paint = `vec4 paint = texture2D(uTexture, vUv); ${cutOut ? 'if (paint.a < 0.5) discard;' : ''}`;
  const color = textured ? 'vLit * paint.rgb + shine * (0.5 + 0.5 * paint.rgb)' : 'vLit + shine';
  return /* glsl */ `
    uniform sampler2D uSurroundings, uTexture;
    void main() {
      ${textured ? paint : ''}
      vec3 shine = vShine * texture2D(uSurroundings, vPlace).rgb;
      gl_FragColor = vec4(${color}, 1.0);
    }`;
}

/** The same triangles, each with its own corners and its own normal. */
export function faceted(geometry: BufferGeometry): BufferGeometry {
  const facets = geometry.toNonIndexed();
  facets.computeVertexNormals();
  return facets;
}

export function geometryOf({ positions, normals, colors, indices, texture }: PropSurface): BufferGeometry {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('normal', new BufferAttribute(normals, 3))
    .setAttribute('finish', new BufferAttribute(colors, 4))
    .setIndex(new BufferAttribute(indices, 1));
  return texture ? geometry.setAttribute('uv', new BufferAttribute(texture.uvs, 2)) : geometry;
}

/** The material of a surface of the prop: deformed, lit per vertex, and mirroring the sphere map per pixel. */
export function createSkin(
  { material, show }: SceneContext,
  bitmap: Bitmap | undefined,
  deformation: Deformation,
  shared: Record<string, IUniform>,
): ShaderMaterial {
  const uniforms = { ...deformation.uniforms, ...shared };
  if (bitmap) {
    const value = bitmapTexture(bitmap, 'mipmapped');
    value.wrapS = value.wrapT = RepeatWrapping;
    uniforms.uTexture = { value };
  }
  const cutOut = bitmap?.data.some((byte, at) => at % 4 === 3 && byte < 128) ?? false;
  return material({
    vertex: VARYINGS + deformation.glsl + SPHERE_MAP_GLSL + VERTEX,
    fragment: VARYINGS + fragment(bitmap !== undefined, cutOut),
    uniforms,
    side: show.assets.prop?.solid === false || cutOut ? DoubleSide : FrontSide,
  });
}
