import type { WebGLRenderer } from 'three';
import { JobError } from '../errors.js';
import type { Pinhole } from '../maths/pinhole.js';
import { loopFade } from '../show/loop.js';
import { createPerformance, type Performance } from '../show/performance.js';
import type { Show } from '../show/show.js';
import { createCoverage, type Region, wholePicture } from './coverage.js';
import { createFinisher, type PixelFormat } from './finisher.js';
import { createGlSurface } from './gl-surface.js';
import { createPixelWorkspace } from './pixel-kernel.js';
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
  const { transparent } = show;
  const performance = createPerformance(show);
  const pixels = createPixelWorkspace(pixelKernel, show);
  const stage = createShowScene(performance, pixels);
  const finisher = createFinisher(pixels);
  // Smoothing by colour cannot see an outline against nothing, so a transparent picture is multisampled too.
  const multisampled = quality === 'best' || transparent;
  const surface = createGlSurface(renderer, pixels.picture, multisampled);
  const glow = transparent || show.preset.stage.background.color || show.assets.background ? 0 : show.preset.stage.glow;
  const gl = renderer.getContext();
  const whole = [wholePicture(show)];
  const isStepped = stage.underlay?.edges === 'stepped';
  const isCopied = Boolean(stage.underlay) && !multisampled;
  if (stage.underlay) stage.underlay.mesh.visible = !isCopied;

  function drawOver(regions: readonly Region[]): void {
    if (isCopied) surface.load(regions);
    renderer.setRenderTarget(surface.target);
    renderer.autoClear = !isCopied;
    renderer.setClearColor(0, transparent ? 0 : 1);
    renderer.render(stage.scene, stage.camera);
    surface.unload(regions);
    const error = gl.getError();
    if (error !== gl.NO_ERROR) throw new JobError(`Drawing failed with GL error ${error}. Run \`swagmusic doctor\`.`);
  }

  function draw(seconds: number, { camera, onStep }: PaintOptions): void {
    const shown = performance.momentAt(seconds);
    const moment = camera ? { ...shown, camera } : shown;
    onStep?.('simulate');
    stage.update(moment);
    if (multisampled && isStepped) finisher.smoothEdges(whole);
    onStep?.('scenery');
    const coverage = createCoverage(moment.camera, show);
    if (isCopied) stage.cover(coverage);
    else coverage.addAll();
    const regions = coverage.regions();
    drawOver(regions);
    onStep?.('draw');
    if (!multisampled) finisher.smoothEdges(isStepped ? whole : regions);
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
      surface.dispose();
    },
  };
}
