import { type IUniform, Vector2, Vector3 } from 'three';
import { hexToTriple } from '../maths/color.js';
import { PALETTE_ROLES, type Paint, type PaletteRole } from '../maths/fields.js';
import type { Size } from '../maths/pinhole.js';
import { lerp } from '../maths/scalar.js';
import type { Moment } from '../show/moment.js';

/**
 * Declarations that every shader sees. Colours are authored and mixed as displayed: converting from linear light
 * would cost a third of the drawing time on a CPU.
 */
export const LIGHTING_GLSL = /* glsl */ `
uniform vec3 uBackground, uSurface, uPrimary, uSecondary, uHighlight;
uniform vec3 uKeyColor, uShadeColor;
uniform vec2 uResolution;
uniform float uSeconds, uBeat, uPulse, uPulseCount, uEnergy, uBass, uLight, uPattern;

// The key light follows the camera, so that a figure is well modelled in every shot.
const vec3 KEY_DIRECTION = vec3(-0.42, 0.64, 0.64);

// The stage's light on a surface, given its unit normal in view space: a soft two-tone key and two coloured rims.
vec3 stageShade(vec3 albedo, vec3 normal) {
  float key = dot(normal, KEY_DIRECTION);
  vec3 light = mix(uShadeColor, uKeyColor, smoothstep(0.0, 0.35, key) * 0.7 + max(key, 0.0) * 0.3);
  float rim = smoothstep(0.62, 0.9, abs(normal.x) + 0.22 * normal.y);
  return mix(albedo * light, normal.x > 0.0 ? uPrimary : uSecondary, rim * 0.55);
}
`;

export interface Lighting {
  uniforms: Record<string, IUniform>;
  update(moment: Moment): void;
}

const uniformName = (role: PaletteRole): string => `u${role[0].toUpperCase()}${role.slice(1)}`;
const isRole = (paint: Paint): paint is PaletteRole => !paint.startsWith('#');

/** A preset's colour at one moment. */
export function paintColor(paint: Paint, { palette }: Moment, result: Vector3): Vector3 {
  return result.fromArray(isRole(paint) ? palette[paint] : hexToTriple(paint));
}

const WHITE = new Vector3(1, 1, 1);
const NEUTRAL_SHADE = new Vector3(0.56, 0.54, 0.66);

export function createLighting({ width, height }: Size): Lighting {
  const colorNames = [...PALETTE_ROLES.map(uniformName), 'uKeyColor', 'uShadeColor'];
  const colors = Object.fromEntries(colorNames.map((name) => [name, { value: new Vector3() }]));
  const levelNames = ['uSeconds', 'uBeat', 'uPulse', 'uPulseCount', 'uEnergy', 'uBass', 'uLight', 'uPattern'];
  const levels = Object.fromEntries(levelNames.map((name) => [name, { value: 0 }]));
  return {
    uniforms: { ...colors, ...levels, uResolution: { value: new Vector2(width, height) } },
    update({ seconds, music, palette, light, pattern }) {
      for (const role of PALETTE_ROLES) colors[uniformName(role)].value.fromArray(palette[role]);
      const exposure = lerp(0.72, 1, Math.min(1, light * 2));
      colors.uKeyColor.value.fromArray(palette.highlight).lerp(WHITE, 0.8).multiplyScalar(exposure);
      colors.uShadeColor.value.fromArray(palette.surface).lerp(NEUTRAL_SHADE, 0.72).multiplyScalar(exposure);
      const values = [seconds, music.beat, music.pulse, music.pulseCount, music.energy, music.bass, light, pattern];
      levelNames.forEach((name, index) => {
        levels[name].value = values[index];
      });
    },
  };
}
