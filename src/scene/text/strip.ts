import { BufferAttribute, type Mesh, type Texture, Vector3, Vector4 } from 'three';
import type { Triple } from '../../maths/pinhole.js';
import type { Strip } from '../../show/models/text-art.js';
import { composeStrip } from '../../show/text/compose.js';
import { flatGround } from '../../show/text/ink.js';
import type { Part, SceneContext } from '../part.js';
import { bitmapTexture } from '../texture.js';
import { DEPTH, flatMaterial, overlayMesh, quadGeometry } from './quads.js';

export interface StripLook {
  opacity: number;
  ink?: Triple;
  /** From 0, at rest, to 1, sunk out of sight behind its own lower edge. */
  sunk?: number;
}

/** Draws one strip at a time, and holds a texture only for that one, only while it is seen. */
export interface StripView extends Pick<Part, 'cover'> {
  object: Mesh;
  show(strip: Strip | undefined, look: StripLook): void;
}

const PLATE_OPACITY = 0.78;
const WHITE: Triple = [1, 1, 1];
/** The `sung` times of slices that always take the ink, and of those that never do. */
const [ALWAYS, NEVER] = [-1e3, 1e6];

const VERTEX = /* glsl */ `
  uniform vec4 uBox;
  uniform float uSunk;
  attribute float aSung;
  varying vec3 vAt;
  void main() {
    float y = min(position.y + uSunk, uBox.w);
    vAt = vec3(vec2(position.x, y - uSunk) / uBox.zw, (uSeconds - aSung) * 40.0);
    place(uBox.xy + vec2(position.x, y));
  }`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D uStrip;
  uniform vec3 uInk;
  uniform float uOpacity;
  varying vec3 vAt;
  void main() {
    gl_FragColor = texture2D(uStrip, vAt.xy) * vec4(mix(vec3(1.0), uInk, clamp(vAt.z, 0.0, 1.0)), 1.0) * uOpacity;
  }`;

export function createStripView(context: SceneContext): StripView {
  const stamps = context.show.assets.text?.stamps ?? [];
  const plateOpacity = flatGround(context.show) ? 1 : PLATE_OPACITY;
  const uniforms = {
    uStrip: { value: null as Texture | null },
    uBox: { value: new Vector4() },
    uInk: { value: new Vector3() },
    uOpacity: { value: 0 },
    uSunk: { value: 0 },
  };
  const object = overlayMesh([], flatMaterial(context, { vertex: VERTEX, fragment: FRAGMENT, uniforms }), DEPTH.type);
  let loaded: Strip | undefined;

  function load(strip: Strip | undefined): void {
    loaded = strip;
    uniforms.uStrip.value?.dispose();
    uniforms.uStrip.value = strip ? bitmapTexture(composeStrip(strip, stamps, plateOpacity), 'exact') : null;
    if (!strip) return;
    const { x, y, width, height, slices } = strip;
    uniforms.uBox.value.set(x, y, width, height);
    const boxes = slices.map(({ right }, index) => {
      const left = slices[index - 1]?.right ?? 0;
      return { x: left, y: 0, width: right - left, height };
    });
    const times = slices.flatMap(({ tinted, sung = tinted ? [ALWAYS, ALWAYS] : [NEVER, NEVER] }) => [...sung, ...sung]);
    object.geometry.dispose();
    object.geometry = quadGeometry(boxes).setAttribute('aSung', new BufferAttribute(new Float32Array(times), 1));
  }

  return {
    object,
    cover(coverage) {
      const { x, y, z: width, w: height } = uniforms.uBox.value;
      coverage.addRectangle(x, y, x + width, y + height);
    },
    show(strip, { opacity, ink = WHITE, sunk = 0 }) {
      const seen = opacity > 0 && strip?.slices.length ? strip : undefined;
      if (seen !== loaded) load(seen);
      object.visible = seen !== undefined;
      uniforms.uOpacity.value = opacity;
      uniforms.uInk.value.fromArray(ink);
      // Whole pixels keep it crisp as it moves.
      uniforms.uSunk.value = Math.round(sunk * (seen?.height ?? 0));
    },
  };
}
