import { Group, type IUniform, type Mesh } from 'three';
import type { Size } from '../../maths/pinhole.js';
import { SPECTRUM_BANDS } from '../../score/score.js';
import { LAYER, type Part, type SceneContext } from '../part.js';
import { createFlatMesh, strip } from './flat-mesh.js';
import { keepBackdrop } from './kept-backdrop.js';

const SUN_RADIUS = 0.17;
const RAYS = 15;
const BARS = 8;
const RIM_WIDTH = 0.005;
/** The arches are redrawn only when the light has moved by a step, which is too small to see. */
const LIGHT_STEPS = 64;

const archRadius = (arch: number): number => (arch === 0 ? SUN_RADIUS : 0.3 + 0.15 * arch + 0.012 * arch * arch);

function archesIn({ width, height }: Size): number[] {
  const farthest = Math.hypot(width / 2, height) / Math.min(width, height);
  const arches = [0];
  while (archRadius(arches.length) < 1.01 * farthest) arches.push(arches.length);
  return arches;
}

/**
 * Corners are (angle in half turns, radius, arch + tag). The tag is 0.1 on an outer edge, plus 0.25 on an odd ray, or
 * 0.5 on a rim. The sun is arch -1.
 */
const rimOf = (arch: number): number[] =>
  strip(4 * RAYS, (along, edge) => [along, archRadius(arch + 1) + RIM_WIDTH * (edge - 0.5), arch + 0.5]);

const ARCH_GLSL = /* glsl */ `
  uniform float uShellLight;
  // The light reaches further out as the song fills.
  float litAt(float radius) {
    float reach = radius * min(1.0, 0.35 + 0.65 * uResolution.x / uResolution.y);
    return 1.0 - smoothstep(0.0, 0.9 + 1.9 * uShellLight, reach);
  }
  vec3 rimColor(float radius, float flash) {
    vec3 tube = mix(uBackground, mix(uSurface, uPrimary, 0.25 + 0.3 * uShellLight), min(1.0, 1.3 * litAt(radius)));
    return mix(tube, uPrimary, flash * litAt(radius));
  }`;

function createArches(context: SceneContext, uShellLight: IUniform): Mesh {
  const arches = archesIn(context.show);
  const walls = arches.flatMap((arch) =>
    Array.from({ length: RAYS }, (_, ray) =>
      strip(4, (along, edge) => [(ray + along) / RAYS, archRadius(arch + edge), arch + (ray % 2) * 0.25 + 0.1 * edge]),
    ).flat(),
  );
  const glsl = /* glsl */ `${ARCH_GLSL}
    vec2 place(out vec3 color) {
      float arch = floor(position.z), tag = fract(position.z), radius = position.y, lit = litAt(radius);
      float odd = step(0.2, tag), outer = step(0.05, tag - 0.25 * odd);
      float figure = mod(uPattern, 3.0);
      float stripe = figure == 0.0 ? odd : figure == 1.0 ? mod(odd + arch, 2.0) : odd * mod(arch, 2.0);
      vec3 wall = mix(uBackground, uSurface, lit * mix(0.7 + 0.4 * uShellLight, 0.25, outer));
      float ray = lit * uShellLight * stripe * min(arch, 1.0) * mix(0.42, 0.12, outer);
      color = tag > 0.45 ? rimColor(radius, 0.0) : mix(wall, mix(1.45 * uSurface, uPrimary, 0.08), ray);
      vec2 point = radius * direction(position.x);
      if (arch < 0.0) color = mix(uPrimary, uHighlight, 0.85 * point.y / ${SUN_RADIUS}) * (0.66 + 0.34 * uShellLight);
      return point;
    }`;
  const sun = strip(4 * RAYS, (along, edge) => [along, edge * SUN_RADIUS, -1]);
  const corners = [...sun, ...walls, ...arches.flatMap(rimOf)];
  return createFlatMesh(context, LAYER.backdrop, { corners, glsl, uniforms: { uShellLight } });
}

/** Each pulse runs outwards through the rims. One that is not lit shrinks to a point, and costs nothing. */
function createRimFlashes(context: SceneContext, uShellLight: IUniform): Mesh {
  const glsl = /* glsl */ `${ARCH_GLSL}
    vec2 place(out vec3 color) {
      float fading = max(0.0, 1.0 - 2.5 * fract(uPulseCount - 0.11 * floor(position.z)));
      float flash = fading * smoothstep(0.4, 0.9, uEnergy);
      color = rimColor(position.y, flash);
      return flash > 0.0 ? position.y * direction(position.x) : vec2(0.0);
    }`;
  const corners = archesIn(context.show).flatMap(rimOf);
  return createFlatMesh(context, LAYER.floor, { corners, glsl, uniforms: { uShellLight } });
}

/** The sun's rays are the spectrum, with the bass at the top. Corners are (angle, share of the way out, bar). */
function createSunRays(context: SceneContext, levels: Float32Array): Mesh {
  const corners: number[] = [];
  for (let bar = 0; bar < BARS; bar++) {
    for (const side of [-1, 1]) {
      corners.push(...strip(1, (along, edge) => [0.5 + (side * (bar + 0.14 + 0.72 * along)) / (2 * BARS), edge, bar]));
    }
  }
  const glsl = /* glsl */ `
    uniform float uLevels[${BARS}];
    vec2 place(out vec3 color) {
      float level = uLevels[int(position.z)];
      color = mix(uSurface, uPrimary, (0.3 + 0.35 * uLight) * (1.0 - 0.9 * position.y * level));
      return direction(position.x) * (${SUN_RADIUS + 0.02} + position.y * (0.01 + 0.25 * level * level));
    }`;
  return createFlatMesh(context, LAYER.scenery, { corners, glsl, uniforms: { uLevels: { value: levels } } });
}

/** A band shell: arches round a rising sun. It is flat and nearly still, which leaves the bits to the confetti. */
export function createShell(context: SceneContext): Part {
  const levels = new Float32Array(BARS);
  const bandsPerBar = SPECTRUM_BANDS / BARS;
  const uShellLight = { value: 0 };
  const arches = createArches(context, uShellLight);
  let look = '';
  keepBackdrop(arches, context.show, () => look);
  return {
    object: new Group().add(arches, createRimFlashes(context, uShellLight), createSunRays(context, levels)),
    update({ music, palette, light, pattern }) {
      uShellLight.value = Math.round(light * LIGHT_STEPS) / LIGHT_STEPS;
      look = JSON.stringify([palette, uShellLight.value, pattern]);
      levels.fill(0);
      for (let band = 0; band < SPECTRUM_BANDS; band++) {
        levels[Math.floor(band / bandsPerBar)] += music.spectrum[band] / bandsPerBar;
      }
    },
  };
}
