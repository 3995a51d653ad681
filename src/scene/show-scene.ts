import { Camera, type Mesh, Scene, type ShaderMaterial, Texture } from 'three';
import { projectionMatrixOf, viewMatrixOf } from '../maths/pinhole.js';
import type { Moment } from '../show/moment.js';
import type { Performance } from '../show/performance.js';
import { createCast } from './cast/cast.js';
import { createConfetti } from './confetti/confetti.js';
import type { Coverage } from './coverage.js';
import type { Wash } from './finisher.js';
import { createLighting } from './lighting.js';
import { createMaterialMaker } from './material.js';
import { coverParts, type Part, type SceneContext } from './part.js';
import type { PixelWorkspace } from './pixel-kernel.js';
import { createProp } from './prop/prop.js';
import { stageOf } from './stages/stages.js';
import { createText } from './text/text.js';
import { createUnderlay } from './underlay.js';

export interface ShowScene {
  scene: Scene;
  camera: Camera;
  /** Where the set paints the picture before GL draws: how, and the mesh that shows it. */
  underlay?: { edges: Part['paints']; mesh: Mesh };
  update(moment: Moment): void;
  cover(pass: Pass, coverage: Coverage): void;
  /** What goes between the two passes, as last updated. */
  washes(): Wash[];
  dispose(): void;
}

/** Masks of three.js layers: the set with all that stands on it, the text that goes over it, or the two at once. */
export const PASS = { scene: 1, text: 2, both: 3 } as const;
export type Pass = (typeof PASS)[keyof typeof PASS];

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
    text: show.assets.text && createText,
  };
  const parts = Object.entries(makers).flatMap(([name, create]) => {
    if (!create) return [];
    const part = create(context);
    part.object.name = name;
    part.object.traverse(({ layers }) => {
      layers.mask = name === 'text' ? PASS.text : PASS.scene;
    });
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
  camera.layers.mask = PASS.both;
  const core = { x: 0, y: 0, width: show.width, height: show.height };
  const blackout: Wash = { core, solidPixels: 0, reachPixels: 1, color: [0, 0, 0], opacity: 0 };
  return {
    scene,
    camera,
    underlay,
    update(moment) {
      viewMatrixOf(moment.camera, camera.matrix).invert();
      camera.updateMatrixWorld(true);
      camera.projectionMatrixInverse.copy(projectionMatrixOf(moment.camera, show, camera.projectionMatrix)).invert();
      lighting.update(moment);
      blackout.opacity = stage ? moment.blackout : 0;
      for (const part of parts) part.update(moment);
    },
    cover: (pass, coverage) =>
      coverParts(
        parts.filter(({ object }) => object.layers.mask & pass),
        coverage,
      ),
    washes: () => [blackout, ...parts.flatMap((part) => part.washes?.() ?? [])].filter(({ opacity }) => opacity > 0),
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
