import { Camera, type Mesh, Scene, type ShaderMaterial, Texture } from 'three';
import { projectionMatrixOf, viewMatrixOf } from '../maths/pinhole.js';
import type { Moment } from '../show/moment.js';
import type { Performance } from '../show/performance.js';
import { createCast } from './cast/cast.js';
import { createConfetti } from './confetti/confetti.js';
import type { Coverage } from './coverage.js';
import { createLighting } from './lighting.js';
import { createMaterialMaker } from './material.js';
import { coverParts, LAYER, type Part, type SceneContext } from './part.js';
import type { PixelWorkspace } from './pixel-kernel.js';
import { createProp } from './prop/prop.js';
import { createScreenMesh } from './screen.js';
import { stageOf } from './stages/stages.js';
import { createText } from './text/text.js';
import { createUnderlay } from './underlay.js';

export interface ShowScene {
  scene: Scene;
  camera: Camera;
  /** Where the set paints the picture before GL draws: how, and the mesh that shows it. */
  underlay?: { edges: Part['paints']; mesh: Mesh };
  update(moment: Moment): void;
  cover(coverage: Coverage): void;
  dispose(): void;
}

function createBlackout(context: SceneContext): Part {
  const uAmount = { value: 0 };
  const fragment = 'uniform float uAmount; void main() { gl_FragColor = vec4(0.0, 0.0, 0.0, uAmount); }';
  const object = createScreenMesh(context, LAYER.overlay - 1, { fragment, uniforms: { uAmount }, blend: 'tint' });
  return {
    object,
    update({ blackout }) {
      uAmount.value = blackout;
      object.visible = blackout > 0;
    },
  };
}

/** Builds the parts that the preset asks for. */
export function createShowScene(performance: Performance, pixels: PixelWorkspace): ShowScene {
  const { show, plan } = performance;
  const { preset } = show;
  const lighting = createLighting(show);
  const stage = stageOf(show);
  const material = createMaterialMaker(lighting, show.transparent);
  const context: SceneContext = { ...performance, material, pixels, floorGloss: stage?.floorGloss };
  const makers = {
    stage: stage?.create,
    cast: preset.cast.visible && createCast,
    prop: plan.visits.length > 0 && createProp,
    confetti: preset.confetti.mode !== 'off' && createConfetti,
    blackout: stage && createBlackout,
    text: show.assets.text && createText,
  };
  const parts = Object.entries(makers).flatMap(([name, create]) => {
    if (!create) return [];
    const part = create(context);
    part.object.name = name;
    return [part];
  });
  const scene = new Scene();
  for (const part of parts) scene.add(part.object);
  const edges = parts[0]?.paints;
  const underlay = edges && { edges, mesh: createUnderlay(context) };
  if (underlay) parts[0].object.add(underlay.mesh);
  // Shaders place the vertices, so three's bounding spheres would cull the wrong things.
  scene.traverse((object) => {
    object.frustumCulled = false;
  });
  const camera = new Camera();
  camera.matrixAutoUpdate = false;
  return {
    scene,
    camera,
    underlay,
    update(moment) {
      viewMatrixOf(moment.camera, camera.matrix).invert();
      camera.updateMatrixWorld(true);
      camera.projectionMatrixInverse.copy(projectionMatrixOf(moment.camera, show, camera.projectionMatrix)).invert();
      lighting.update(moment);
      for (const part of parts) part.update(moment);
    },
    cover: (coverage) => coverParts(parts, coverage),
    dispose: () => scene.traverse((object) => disposeOf(object as Partial<Mesh>)),
  };
}

function disposeOf({ geometry, material = [] }: Partial<Mesh>): void {
  geometry?.dispose();
  for (const each of [material].flat() as ShaderMaterial[]) {
    for (const { value } of Object.values(each.uniforms ?? {})) if (value instanceof Texture) value.dispose();
    each.dispose();
  }
}
