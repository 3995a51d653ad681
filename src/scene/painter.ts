import { type WebGLRenderer, WebGLRenderTarget } from 'three';
import { JobError } from '../errors.js';
import type { Pinhole } from '../maths/pinhole.js';
import { loopFade } from '../show/loop.js';
import { createPerformance, type Performance } from '../show/performance.js';
import type { Show } from '../show/show.js';
import { createFinisher, type PixelFormat } from './finisher.js';
import { createShowScene, type ShowScene } from './show-scene.js';

export type Quality = 'draft' | 'standard' | 'best';
export type PaintStep = 'simulate' | 'scenery' | 'draw' | 'smooth' | 'glow' | 'convert';

export interface PaintOptions {
  /** Looks through this camera instead of the show's. */
  camera?: Pinhole;
  /** Called as each step ends, for profiling. */
  onStep?(step: PaintStep): void;
}

/** Turns times into finished frames. The command line and the browser both draw through it. */
export interface Painter {
  performance: Performance;
  stage: ShowScene;
  /** The frame at a time, top row first. The bytes last until the next call. */
  paint(seconds: number, format: PixelFormat, options?: PaintOptions): Uint8Array;
  dispose(): void;
}

/** `pixelKernel` is the module built from src/kernels/pixels.ts. */
export function createPainter(
  renderer: WebGLRenderer,
  pixelKernel: WebAssembly.Module,
  show: Show,
  quality: Quality,
): Painter {
  const { width, height, transparent } = show;
  const performance = createPerformance(show);
  const stage = createShowScene(performance, pixelKernel);
  const finisher = createFinisher(pixelKernel, show);
  // Smoothing by colour cannot see an outline against nothing, so a transparent picture is multisampled too.
  const multisampled = quality === 'best' || transparent;
  const target = new WebGLRenderTarget(width, height, { samples: multisampled ? 4 : 0, resolveDepthBuffer: false });
  const glow = transparent || show.preset.stage.background.color || show.assets.background ? 0 : show.preset.stage.glow;
  const gl = renderer.getContext();

  function draw(seconds: number, { camera, onStep }: PaintOptions): void {
    const moment = performance.momentAt(seconds);
    onStep?.('simulate');
    stage.update(camera ? { ...moment, camera } : moment);
    if (multisampled) stage.smoothUnderlay?.();
    onStep?.('scenery');
    renderer.setRenderTarget(target);
    const underlay = multisampled ? undefined : stage.underlay;
    underlay?.copyInto(renderer, target);
    renderer.autoClearColor = !underlay;
    renderer.setClearColor(0, transparent ? 0 : 1);
    renderer.render(stage.scene, stage.camera);
    renderer.readRenderTargetPixels(target, 0, 0, width, height, finisher.pixels);
    const error = gl.getError();
    if (error !== gl.NO_ERROR) throw new JobError(`Drawing failed with GL error ${error}. Run \`swagmusic doctor\`.`);
    onStep?.('draw');
    if (!multisampled) finisher.smoothEdges();
    onStep?.('smooth');
    if (glow > 0) finisher.addGlow(glow);
    onStep?.('glow');
  }

  return {
    performance,
    stage,
    paint(seconds, format, options = {}) {
      const fade = show.loop && loopFade(show.loop, seconds);
      if (fade) {
        draw(fade.earlierSeconds, options);
        finisher.keep();
      }
      draw(seconds, options);
      if (fade) finisher.fadeToKept(fade.share);
      const bytes = finisher.output(format, transparent);
      options.onStep?.('convert');
      return bytes;
    },
    dispose() {
      stage.dispose();
      target.dispose();
    },
  };
}
