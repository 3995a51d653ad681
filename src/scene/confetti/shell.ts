import { Group, type Mesh } from 'three';
import { SPECTRUM_BANDS } from '../../score/score.js';
import { LAYER, type Part, type SceneContext } from '../part.js';
import { createFlatMesh, strip } from './flat-mesh.js';

const SUN_RADIUS = 0.17;
const RAYS = 15;
const BARS = 16;
const RIM_WIDTH = 0.005;

const archRadius = (arch: number): number => (arch === 0 ? SUN_RADIUS : 0.3 + 0.15 * arch + 0.012 * arch * arch);

/** Corners are (angle in half turns, radius, arch + a tag as its fraction). */
function createArches(context: SceneContext): Mesh {
  const { width, height } = context.show;
  const farthest = Math.hypot(width / 2, height) / Math.min(width, height);
  const corners: number[] = [];
  const rims: number[] = [];
  for (let arch = 0; archRadius(arch) < 1.01 * farthest; arch++) {
    const [inner, outer] = [archRadius(arch), archRadius(arch + 1)];
    for (let ray = 0; ray < RAYS; ray++) {
      const tag = arch + (ray % 2) * 0.25;
      corners.push(...strip(4, (along, edge) => [(ray + along) / RAYS, edge ? outer : inner, tag + 0.1 * edge]));
    }
    rims.push(...strip(4 * RAYS, (along, edge) => [along, outer + RIM_WIDTH * (edge - 0.5), arch + 0.5]));
  }
  const glsl = /* glsl */ `
    vec2 place(out vec3 color) {
      float arch = floor(position.z), tag = fract(position.z), radius = position.y;
      float odd = step(0.2, tag), outer = step(0.05, tag - 0.25 * odd);
      vec2 direction = vec2(cos(PI * position.x), sin(PI * position.x));
      // The light reaches further out as the song fills.
      float lit = smoothstep(0.5 + 1.9 * uLight, -0.2, radius * min(1.0, 0.45 + 0.55 * uResolution.x / uResolution.y));
      float figure = mod(uPattern, 3.0);
      float stripe = figure == 0.0 ? odd : figure == 1.0 ? mod(odd + arch, 2.0) : odd * mod(arch, 2.0);
      vec3 wall = mix(uBackground, uSurface, lit * mix(0.75 + 0.3 * uLight, 0.3, outer));
      color = mix(wall, mix(uSurface, uPrimary, 0.3), lit * (0.04 + 0.2 * uLight) * stripe * min(arch, 1.0));
      if (tag > 0.45) {
        // Each pulse runs outwards through the rims.
        float since = fract(uPulseCount - 0.1 * arch);
        float flash = (1.0 - since) * (1.0 - since) * uEnergy;
        vec3 neon = mod(arch, 2.0) == 0.0 ? uPrimary : uSecondary;
        color = mix(uBackground, neon, lit * (0.3 + 0.2 * uLight + 0.4 * flash));
      }
      return radius * direction;
    }`;
  return createFlatMesh(context, LAYER.backdrop, { corners: [...corners, ...rims], glsl });
}

/** A half sun, whose rays are the spectrum with the bass at the top. Corners are (angle, share of the way out, bar). */
function createSun(context: SceneContext, levels: Float32Array): Mesh {
  const corners = strip(4 * RAYS, (along, edge) => [along, edge, -1]);
  for (let bar = 0; bar < BARS; bar++) {
    for (const side of [-1, 1]) {
      corners.push(...strip(1, (along, edge) => [0.5 + (side * (bar + 0.2 + 0.6 * along)) / (2 * BARS), edge, bar]));
    }
  }
  const glsl = /* glsl */ `
    uniform float uLevels[${BARS}];
    vec2 place(out vec3 color) {
      vec2 direction = vec2(cos(PI * position.x), sin(PI * position.x));
      if (position.z < 0.0) {
        vec3 sun = mix(uPrimary, uHighlight, 0.75 * position.y * direction.y * direction.y);
        color = mix(uSurface, sun, 0.35 + 0.55 * uLight);
        return direction * position.y * (${SUN_RADIUS} + 0.002 + 0.008 * uPulse);
      }
      float level = uLevels[int(position.z)];
      color = mix(uSurface, uPrimary, (0.3 + 0.3 * uLight) * (1.0 - 0.55 * position.y * level));
      return direction * (${SUN_RADIUS + 0.02} + position.y * (0.01 + 0.25 * level * level));
    }`;
  return createFlatMesh(context, LAYER.scenery, { corners, glsl, uniforms: { uLevels: { value: levels } } });
}

/** A band shell: arches round a rising sun. It is flat and nearly still, which leaves the bits to the confetti. */
export function createShell(context: SceneContext): Part {
  const levels = new Float32Array(BARS);
  const bandsPerBar = SPECTRUM_BANDS / BARS;
  return {
    object: new Group().add(createArches(context), createSun(context, levels)),
    update({ music }) {
      levels.fill(0);
      for (let band = 0; band < SPECTRUM_BANDS; band++) {
        levels[Math.floor(band / bandsPerBar)] += music.spectrum[band] / bandsPerBar;
      }
    },
  };
}
