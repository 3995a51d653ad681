import { Group, Vector3 } from 'three';
import type { Triple } from '../../maths/pinhole.js';
import { clamp, lerp } from '../../maths/scalar.js';
import type { Card } from '../../show/models/text-art.js';
import type { Span } from '../../show/show.js';
import { flatGround, imageGround, isLight, legible } from '../../show/text/ink.js';
import { presence } from '../../show/text/timing.js';
import type { Wash } from '../finisher.js';
import { paintColor } from '../lighting.js';
import { coverParts, type Part, type SceneContext } from '../part.js';
import { createRecord } from './record.js';
import { scrimOf } from './scrim.js';
import { createStripView } from './strip.js';

const ROW_SECONDS = 0.45;
/** From the first row's move to the last's. */
const STAGGER_SECONDS = 0.25;
const SCRIM_SECONDS = 0.7;
const SLIDE_SECONDS = 2.2;

/** Rows rise into place one after another and sink away again, and the record slides out of its sleeve and back. */
export function createCard(context: SceneContext, card: Card, span: Span): Part {
  const { color, accent } = context.show.preset.text;
  // The closing card stands in front of the dancer on the way to black, so it is always light on dark.
  const closes = span.end === Infinity;
  const flat = closes ? undefined : flatGround(context.show);
  const image = closes ? undefined : imageGround(context.show, card.panel);
  const ground = flat ?? (isLight(image) ? image : undefined);
  const plain: Triple = isLight(ground) ? [0.06, 0.05, 0.08] : [1, 1, 1];
  const strips = [...card.title, ...card.byline];
  const rows = strips.map(() => createStripView(context));
  const sleeve = createStripView(context);
  const record = createRecord(context, card);
  const views = [...rows, sleeve, record];
  const object = new Group().add(...views.map((view) => view.object));
  let washes: Wash[] = [];
  const scratch = new Vector3();
  return {
    object,
    cover: (coverage) => coverParts(views, coverage),
    washes: () => washes,
    update(moment) {
      const { seconds } = moment;
      object.visible = seconds > span.start && seconds < span.end;
      const dimming = presence(span, seconds, SCRIM_SECONDS) * (closes ? 0.9 : 0.74);
      washes = flat || dimming === 0 ? [] : [scrimOf(context.show, card, moment, dimming, ground)];
      const titleInk = color ? paintColor(color, moment, scratch).toArray() : plain;
      const bylineInk = legible(paintColor(accent, moment, scratch).toArray(), ground);
      rows.forEach((row, index) => {
        const delay = (STAGGER_SECONDS * (index + 1)) / rows.length;
        const shown = presence({ start: span.start + delay, end: span.end - delay }, seconds, ROW_SECONDS);
        row.show(strips[index], {
          opacity: shown,
          sunk: (1 - shown) * 0.7,
          ink: index < card.title.length ? titleInk : bylineInk,
        });
      });
      const opacity = presence(span, seconds, ROW_SECONDS);
      sleeve.show(card.sleeve, { opacity });
      const slid = 1 - (1 - clamp((seconds - Math.max(0, span.start)) / SLIDE_SECONDS)) ** 3;
      record.show(opacity, lerp(0.6, 1, slid) * presence(span, seconds, 2 * ROW_SECONDS));
    },
  };
}
