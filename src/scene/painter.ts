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
import { createShowScene, PASS, type Pass, type ShowScene } from './show-scene.js';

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
  const plainSurface = createGlSurface(renderer, pixels.picture, false);
  const surface = multisampled ? createGlSurface(renderer, pixels.picture, true) : plainSurface;
  const glow = transparent || show.preset.stage.background.color || show.assets.background ? 0 : show.preset.stage.glow;
  const gl = renderer.getContext();
  const whole = [wholePicture(show)];
  const isStepped = stage.underlay?.edges === 'stepped';
  const isCopied = Boolean(stage.underlay) && !multisampled;
  if (stage.underlay) stage.underlay.mesh.visible = !isCopied;

  function regionsOf(pass: Pass, camera: Pinhole): Region[] {
    const coverage = createCoverage(camera, show);
    stage.cover(pass, coverage);
    return coverage.regions();
  }

  /** Gives the regions that may have changed. Only the scene can be the first thing in the picture. */
  function drawPass(pass: Pass, camera: Pinhole): Region[] {
    const isFirst = pass !== PASS.text && !isCopied;
    const regions = isFirst ? whole : regionsOf(pass, camera);
    if (regions.length === 0) return regions;
    const { load, unload, target } = pass === PASS.text ? plainSurface : surface;
    if (!isFirst) load(regions);
    renderer.setRenderTarget(target);
    renderer.autoClear = isFirst;
    renderer.setClearColor(0, transparent ? 0 : 1);
    stage.camera.layers.mask = pass;
    renderer.render(stage.scene, stage.camera);
    unload(regions);
    const error = gl.getError();
    if (error !== gl.NO_ERROR) throw new JobError(`Drawing failed with GL error ${error}. Run \`swagmusic doctor\`.`);
    return regions;
  }

  function draw(seconds: number, { camera, onStep }: PaintOptions): void {
    const shown = performance.momentAt(seconds);
    const moment = camera ? { ...shown, camera } : shown;
    onStep?.('simulate');
    stage.update(moment);
    if (multisampled && isStepped) finisher.smoothEdges(whole);
    onStep?.('scenery');
    const washes = stage.washes();
    const regions = drawPass(washes.length > 0 ? PASS.scene : PASS.both, moment.camera);
    onStep?.('draw');
    if (!multisampled) finisher.smoothEdges(isStepped ? whole : regions);
    onStep?.('smooth');
    for (const wash of washes) finisher.wash(wash, transparent);
    if (washes.length > 0) drawPass(PASS.text, moment.camera);
    onStep?.('draw');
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
      for (const each of new Set([surface, plainSurface])) each.dispose();
    },
  };
}
