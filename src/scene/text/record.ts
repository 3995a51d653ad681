import { Vector3 } from 'three';
import type { Card } from '../../show/models/text-art.js';
import type { Part, SceneContext } from '../part.js';
import { DEPTH, flatMaterial, overlayMesh } from './quads.js';

const VERTEX = /* glsl */ `
  uniform vec3 uDisc;
  varying vec2 vAt;
  void main() {
    vAt = (position.xy - uDisc.xy) / uDisc.z;
    place(position.xy);
  }`;

// The label turns at 33 1/3 rpm, while the two fans of light on the grooves stay where they are.
const FRAGMENT = /* glsl */ `
  uniform vec3 uDisc;
  uniform float uOpacity;
  varying vec2 vAt;
  float within(float edge, float value) { return clamp((edge - value) * uDisc.z + 0.5, 0.0, 1.0); }
  void main() {
    float radius = length(vAt);
    float turn = uSeconds * 3.49;
    float facing = dot(vAt, vec2(0.75, -0.66)) / max(radius, 0.001);
    float fan = facing * facing;
    fan *= fan * fan;
    float gap = within(0.006, abs(fract(radius * 6.5) - 0.5) / 6.5);
    float grooves = within(0.95, radius) * (1.0 - within(0.46, radius)) * (1.0 - 0.75 * gap);
    vec3 color = vec3(0.045, 0.04, 0.06) + grooves * (0.035 + fan * fan * 0.3 + fan * 0.14 * uSecondary);
    color += (1.0 - within(0.98, radius)) * (0.2 + 0.25 * fan);
    vec3 label = mix(uPrimary, uHighlight, within(0.0, dot(vAt, vec2(cos(turn), sin(turn)))) * within(0.3, radius));
    label = mix(label, uBackground, within(0.055, radius));
    color = mix(color, label, within(0.39, radius));
    gl_FragColor = vec4(color, 1.0) * (within(1.0, radius) * uOpacity);
  }`;

/** A spinning record. `out` is from 0, in the sleeve, to 1, as far out as it goes. */
export function createRecord(
  context: SceneContext,
  { record, sleeve }: Card,
): Pick<Part, 'object' | 'cover'> & { show(opacity: number, out: number): void } {
  const radius = record.width / 2;
  const right = record.x + record.width;
  // Nothing is drawn behind the sleeve, where it would show through as the two fade.
  const left = sleeve ? sleeve.x + sleeve.width : record.x;
  const uniforms = { uDisc: { value: new Vector3() }, uOpacity: { value: 0 } };
  const material = flatMaterial(context, { vertex: VERTEX, fragment: FRAGMENT, uniforms });
  return {
    object: overlayMesh([{ ...record, x: left, width: right - left }], material, DEPTH.record),
    cover: (coverage) => coverage.addRectangle(left, record.y, right, record.y + record.height),
    show(opacity, out) {
      uniforms.uOpacity.value = opacity;
      const hidden = sleeve ? (1 - out) * (right - left) : 0;
      uniforms.uDisc.value.set(right - radius - hidden, record.y + radius, radius - 0.5);
    },
  };
}
