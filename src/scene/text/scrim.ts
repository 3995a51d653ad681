import { type Mesh, Vector2, Vector3, Vector4 } from 'three';
import type { Triple } from '../../maths/pinhole.js';
import type { Box, Card } from '../../show/models/text-art.js';
import type { SceneContext } from '../part.js';
import { DEPTH, flatMaterial, overlayMesh } from './quads.js';

/** As shares of the picture's shorter side. */
const [FEATHER, PANEL_RADIUS] = [0.34, 0.02];

const VERTEX = /* glsl */ `
  uniform vec4 uCore;
  varying vec2 vAt;
  void main() {
    vAt = position.xy - uCore.xy;
    place(position.xy);
  }`;

const FRAGMENT = /* glsl */ `
  uniform vec4 uCore;
  uniform vec2 uEdge;
  uniform vec3 uWash;
  uniform float uDim, uOpacity;
  varying vec2 vAt;
  void main() {
    float outside = length(max(abs(vAt) - uCore.zw, 0.0));
    gl_FragColor = vec4(uWash + uBackground * uDim, 1.0) * (uOpacity * (1.0 - smoothstep(uEdge.x, uEdge.y, outside)));
  }`;

const grown = ({ x, y, width, height }: Box, by: number): Box => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/**
 * Makes a card legible on any set by dimming its side of the picture, or by washing it with a `light` colour.
 * A transparent picture gets a panel instead, which leaves the rest of it clear.
 */
export function createScrim(
  context: SceneContext,
  { scrim, panel }: Card,
  light?: Triple,
): { object: Mesh; show(opacity: number, blackout: number): void } {
  const { width, height, transparent } = context.show;
  const reach = Math.min(width, height) * (transparent ? PANEL_RADIUS : FEATHER);
  // The fall-off starts a little inside the scrim, but not along the picture's edges.
  const far = (end: number, limit: number): number => (end < limit ? end * 0.82 : limit);
  const core = transparent
    ? grown(panel, -reach)
    : { ...scrim, width: far(scrim.width, width), height: far(scrim.height, height) };
  const uniforms = {
    uCore: { value: new Vector4(core.x + core.width / 2, core.y + core.height / 2, core.width / 2, core.height / 2) },
    uEdge: { value: new Vector2(transparent ? reach - 1 : 0, reach) },
    uWash: { value: new Vector3().fromArray(light ?? [0, 0, 0]) },
    uDim: { value: 0 },
    uOpacity: { value: 0 },
  };
  // The set shows through it, and still needs its edges smoothed.
  const material = flatMaterial(context, { vertex: VERTEX, fragment: FRAGMENT, uniforms, blend: 'over' });
  return {
    object: overlayMesh([grown(core, reach)], material, DEPTH.scrim),
    show(opacity, blackout) {
      uniforms.uDim.value = light ? 0 : 0.45 * (1 - blackout);
      uniforms.uOpacity.value = opacity;
    },
  };
}
