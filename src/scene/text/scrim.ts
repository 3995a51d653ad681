import { type Mesh, Vector2, Vector3, Vector4 } from 'three';
import type { Triple } from '../../maths/pinhole.js';
import type { Box, Card } from '../../show/models/text-art.js';
import type { SceneContext } from '../part.js';
import { DEPTH, flatMaterial, overlayMesh } from './quads.js';

/** As shares of the picture's shorter side. */
const [FEATHER, PANEL_RADIUS] = [0.34, 0.02];
const FEATHER_STEPS = 8;

const INK = /* glsl */ `
  uniform vec4 uCore;
  uniform vec2 uEdge;
  uniform vec3 uWash;
  uniform float uDim, uOpacity;
  vec4 inkAt(vec2 pixel) {
    float outside = length(max(abs(pixel - uCore.xy) - uCore.zw, 0.0));
    return vec4(uWash + uBackground * uDim, 1.0) * (uOpacity * (1.0 - smoothstep(uEdge.x, uEdge.y, outside)));
  }`;

/** A panel's outline needs every pixel worked out. A wide fall-off does not, and costs a third as much without. */
const PER_PIXEL = {
  vertex: 'varying vec2 vAt; void main() { vAt = position.xy; place(position.xy); }',
  fragment: `${INK} varying vec2 vAt; void main() { gl_FragColor = inkAt(vAt); }`,
};
const PER_CORNER = {
  vertex: `${INK} varying vec4 vInk; void main() { vInk = inkAt(position.xy); place(position.xy); }`,
  fragment: 'varying vec4 vInk; void main() { gl_FragColor = vInk; }',
};

/** A box at the picture's top left corner, and the steps of its fall-off to the right and below. */
function featheredBoxes(core: Box, reach: number): Box[] {
  const spans = (length: number): [start: number, length: number][] => [
    [0, length],
    ...Array.from({ length: FEATHER_STEPS }, (_, step): [number, number] => [
      length + (step * reach) / FEATHER_STEPS,
      reach / FEATHER_STEPS,
    ]),
  ];
  return spans(core.width).flatMap(([x, width]) => spans(core.height).map(([y, height]) => ({ x, y, width, height })));
}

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
  const material = flatMaterial(context, { ...(transparent ? PER_PIXEL : PER_CORNER), uniforms, blend: 'tint' });
  return {
    object: overlayMesh(transparent ? [grown(core, reach)] : featheredBoxes(core, reach), material, DEPTH.scrim),
    show(opacity, blackout) {
      uniforms.uDim.value = light ? 0 : 0.45 * (1 - blackout);
      uniforms.uOpacity.value = opacity;
    },
  };
}
