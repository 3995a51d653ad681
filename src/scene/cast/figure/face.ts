import { type IUniform, Vector4 } from 'three';
import { lerp, smoothstep, wrap } from '../../../maths/scalar.js';
import type { Music } from '../../../score/music.js';
import type { FaceDesign } from '../../../show/settings/cast.js';

/** The line of the upper eyelid: its height over the middle of the eye, in metres, and how it rises outwards. */
const LIDS: Record<FaceDesign, [height: number, slope: number]> = {
  happy: [0.1, 0],
  cool: [0.012, 0],
  fierce: [0.017, 0.5],
};

/** `vFace` is metres from the middle of the visor, and how far it faces the light. Shapes are distances from their outlines. */
export const FACE_FRAGMENT = /* glsl */ `
    uniform vec4 uEyes, uMouth, uGlance;
    uniform vec3 uGlow, uVisor;
    varying vec3 vFace;
    void main() {
      vec2 q = vec2(abs(vFace.x), vFace.y);
      vec2 e = q - vec2(0.076, 0.014);
      float lid = e.y - uMouth.z - e.x * uMouth.w;
      e.y += e.x * e.x * uEyes.w;
      float eye = max(length(max(abs(e) - uEyes.xy, 0.0)) - uEyes.z, lid);
      float lip = q.y + 0.046 - q.x * q.x * 7.0;
      vec2 m = vec2(q.x, min(lip, 0.0)) * uMouth.xy;
      float mouth = max(dot(m, m) * 0.008 - 0.008, lip) - 0.004;
      float lit = min(eye, mouth);
      float halo = clamp(0.5 - lit * 14.0, 0.0, 0.5);
      vec2 c = (q - vec2(0.122, -0.046)) * vec2(48.0, 84.0);
      float cheek = clamp(3.0 - 3.0 * dot(c, c), 0.0, uGlance.w);
      vec3 glass = uVisor + uGlow * (halo * halo + 0.04) + clamp(vFace.z, 0.0, 0.12) + vec3(0.9, 0.28, 0.4) * cheek;
      gl_FragColor = vec4(mix(glass, uGlow + 0.25, clamp(0.5 - lit * uGlance.z, 0.0, 1.0)), 1.0);
    }`;

export interface Face {
  uniforms: Record<string, IUniform<Vector4>>;
  update(music: Music, seconds: number, pixelsPerMetre: number): void;
}

const BLINK_EVERY_SECONDS = 3.3;
const BLINK_SECONDS = 0.2;

/** From 0 to 1 and back over `length`, starting at 0. */
const bump = (at: number, length: number, ease: number): number =>
  smoothstep(0, ease, at) * smoothstep(length, length - ease, at);

/** The visor's expression. Dancers blink and smile at different times. */
export function createFace(design: FaceDesign, dancer: number): Face {
  const [eyes, mouth, glance] = [new Vector4(), new Vector4(), new Vector4()];
  return {
    uniforms: { uEyes: { value: eyes }, uMouth: { value: mouth }, uGlance: { value: glance } },
    update(music, seconds, pixelsPerMetre) {
      const { beat, energy, swell, kick, mid } = music;
      const clock = seconds + dancer * 1.37 + 0.6 * Math.sin(seconds * 0.7);
      const blink = bump(wrap(clock + 1, BLINK_EVERY_SECONDS), BLINK_SECONDS, BLINK_SECONDS / 2);
      // The livelier the music, the more of each sixteen beats is spent beaming.
      const happy = bump(wrap(beat + dancer * 4 + 0.2, 16), Math.round(lerp(-3, 8, energy)), 0.3);
      const shut = Math.max(blink, happy, smoothstep(0.08, 0.02, swell));
      const radius = lerp((design === 'happy' ? 0.025 : 0.03) + 0.003 * kick, 0.0095, shut);
      eyes.set(shut * 0.024, (1 - shut) * 0.016, radius, lerp(-8 * shut, 24, happy));
      const voice = Math.min(1, mid * mid * 0.7 + kick * 0.3 + happy * 0.25) * smoothstep(0.02, 0.2, swell);
      const [lidHeight, lidSlope] = LIDS[design];
      mouth.set(1 / lerp(0.025, 0.033, voice), 1 / lerp(0.006, 0.036, voice), lidHeight + shut * 0.03, lidSlope);
      const look = Math.sin((beat * Math.PI) / 8 + dancer);
      glance.set(0.012 * look, 0.004 * kick, pixelsPerMetre * 0.8, design === 'happy' ? lerp(0.45, 0.9, happy) : 0);
    },
  };
}
