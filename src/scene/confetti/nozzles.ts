import { Vector3 } from 'three';
import { leanScaleOf } from '../../confetti/basin.js';
import { flowAt, JETS, jetLean, jetPlace, jetPower, pairOn } from '../../confetti/jets.js';
import { wrap } from '../../maths/scalar.js';
import { LAYER, type Part, type SceneContext } from '../part.js';
import { createFlatMesh, strip } from './flat-mesh.js';
import { basinOf, jetMusicOf } from './source.js';

/** From the pivot to the mouth: where each band ends, and its half width there. */
const PROFILE = [
  [-0.03, 0.008],
  [0.03, 0.018],
  [0.048, 0.022],
  [0.066, 0.027],
  [0.084, 0.034],
  [0.094, 0.041],
];
const BANDS = PROFILE.length - 1;

/** The party horns that the jets leave from. They aim with their jets, and sink when those rest. */
export function createNozzles(context: SceneContext): Part {
  const { width, height } = context.show;
  const corners = JETS.flatMap((_, index) =>
    PROFILE.slice(1).flatMap((_end, band) =>
      strip(2, (along, edge) => [2 * along - 1, band + edge, index * BANDS + band]),
    ),
  );
  const aims = JETS.map(() => new Vector3());
  const places = JETS.map((jet) => ((jetPlace(jet) * width) / 2 / Math.min(width, height)).toFixed(5));
  const glsl = /* glsl */ `
    // Lean, power and recoil.
    uniform vec3 uAims[${JETS.length}];
    const float PLACES[] = float[](${places.join(', ')});
    const vec2 PROFILE[] = vec2[](${PROFILE.map((point) => `vec2(${point.join(', ')})`).join(', ')});
    vec2 place(out vec3 color) {
      int jet = int(position.z) / ${BANDS}, band = int(position.z) % ${BANDS};
      float power = uAims[jet].y, x = position.x;
      vec3 paint = band == ${BANDS - 1} ? uHighlight : band % 2 == 0 ? mix(uBackground, uSurface, 0.6) : uSecondary;
      color = mix(uBackground, paint, (0.55 + 0.45 * power) * (1.0 - 0.3 * (x + 0.35) * (x + 0.35)));
      vec2 point = PROFILE[int(position.y)], up = normalize(vec2(uAims[jet].x * power, 1.0));
      float recoil = 0.25 * uAims[jet].z;
      vec2 local = up * point.x * (1.0 - recoil) + vec2(up.y, -up.x) * x * point.y * (1.0 + recoil);
      return vec2(PLACES[jet], 0.04 * (power - 1.0)) + local * (jet == ${JETS.indexOf(0)} ? 1.2 : 1.0);
    }`;
  const music = jetMusicOf(context);
  const leanScale = leanScaleOf(basinOf(context));
  return {
    object: createFlatMesh(context, LAYER.confetti + 1, { corners, glsl, uniforms: { uAims: { value: aims } } }),
    update({ seconds }) {
      const flow = flowAt(music, seconds);
      const pair = pairOn(music.clock, flow);
      const recoil = flow.groove * Math.sqrt(flow.drive) * (1 - wrap(flow.beat)) ** 4;
      JETS.forEach((jet, index) => {
        aims[index].set(
          0.7 * leanScale * jetLean(jet, flow.beat, flow.pattern),
          jetPower(jet, flow),
          Math.abs(jet) === pair ? recoil : 0,
        );
      });
    },
  };
}
