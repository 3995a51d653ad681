import { pinholeFromView, type View } from '../../maths/pinhole.js';
import { createPainter, type Painter, type Quality } from '../../scene/painter.js';
import { createRenderer } from '../../scene/renderer.js';
import type { Performance } from '../../show/performance.js';
import type { Show } from '../../show/show.js';
import { endlessPainter } from './endless.js';

export interface Wish {
  show: Show;
  quality: Quality;
  isEndless: boolean;
  seconds: number;
  /** The free camera, if it is on. */
  view?: View;
}

/** Puts a frame on a canvas with the renderer's own painter, unless that frame is there already. */
export function createPicture(canvas: HTMLCanvasElement, kernel: WebAssembly.Module): (wish: Wish) => Performance {
  const renderer = createRenderer({ canvas: document.createElement('canvas') });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  let painter: Painter | undefined;
  let last: Wish | undefined;
  let image = new ImageData(1, 1);
  renderer.domElement.addEventListener('webglcontextrestored', () => {
    last = undefined;
  });

  return (wish) => {
    const { show, quality, isEndless, seconds, view } = wish;
    const [before, old] = [last, painter];
    last = undefined;
    if (!painter || show !== before?.show || isEndless !== before.isEndless) {
      const painterOf = (each: Show): Painter => createPainter(renderer, kernel, each, quality);
      painter = isEndless ? endlessPainter(show, painterOf) : painterOf(show);
    }
    try {
      if (painter !== old || seconds !== before?.seconds || view !== before.view) {
        const { width, height } = show;
        if (image.width !== width || image.height !== height) {
          image = new ImageData(width, height);
          Object.assign(canvas, { width, height }).style.setProperty('--aspect', `${width / height}`);
        }
        image.data.set(painter.paint(seconds, 'rgba', { camera: view && pinholeFromView(view, show) }));
        pen.putImageData(image, 0, 0);
      }
    } finally {
      // Only now, so that the shaders which both painters use are not compiled again.
      if (painter !== old) old?.dispose();
    }
    last = wish;
    return painter.performance;
  };
}
