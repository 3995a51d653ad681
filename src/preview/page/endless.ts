import { wrap } from '../../maths/scalar.js';
import type { Painter } from '../../scene/painter.js';
import type { Show } from '../../show/show.js';

/** A painter for a show without an ending: the music comes round again while the confetti's time runs on. */
export function endlessPainter(show: Show, painterOf: (show: Show) => Painter): Painter {
  const { assets, score } = show;
  const painter = painterOf({
    ...show,
    assets: { ...assets, text: assets.text && { ...assets.text, closing: undefined } },
  });
  const { momentAt } = painter.performance;
  painter.performance.momentAt = (seconds) => {
    const moment = momentAt(wrap(seconds, score.durationSeconds));
    return { ...moment, seconds, blackout: 0 };
  };
  return painter;
}
