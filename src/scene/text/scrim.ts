import { scaleColor } from '../../maths/color.js';
import type { Triple } from '../../maths/pinhole.js';
import type { Card } from '../../show/models/text-art.js';
import type { Moment } from '../../show/moment.js';
import type { Show } from '../../show/show.js';
import type { Wash } from '../finisher.js';

/** As shares of the picture's shorter side. */
const [FEATHER, PANEL_RADIUS] = [0.34, 0.02];

function shapeOf({ width, height, transparent }: Show, { scrim, panel }: Card): Omit<Wash, 'color' | 'opacity'> {
  const reach = Math.min(width, height) * (transparent ? PANEL_RADIUS : FEATHER);
  if (transparent) {
    const core = {
      x: panel.x + reach,
      y: panel.y + reach,
      width: panel.width - 2 * reach,
      height: panel.height - 2 * reach,
    };
    return { core, solidPixels: reach - 1, reachPixels: reach };
  }
  // The fall-off starts a little inside the scrim, but not along the picture's edges.
  const far = (end: number, limit: number): number => (end < limit ? end * 0.82 : limit);
  const core = { ...scrim, width: far(scrim.width, width), height: far(scrim.height, height) };
  return { core, solidPixels: 0, reachPixels: reach };
}

/**
 * Makes a card legible on any set by dimming its side of the picture, or by washing it with a `light` colour.
 * A transparent picture gets a panel instead, which leaves the rest of it clear.
 */
export function scrimOf(show: Show, card: Card, { palette, blackout }: Moment, opacity: number, light?: Triple): Wash {
  return { ...shapeOf(show, card), color: light ?? scaleColor(palette.background, 0.45 * (1 - blackout)), opacity };
}
