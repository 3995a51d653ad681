import { Group, Vector3 } from 'three';
import type { LyricArt, Strip } from '../../show/models/text-art.js';
import { legible } from '../../show/text/ink.js';
import { lyricAt, presence, textSpans } from '../../show/text/timing.js';
import { paintColor } from '../lighting.js';
import { coverParts, type Part, type SceneContext } from '../part.js';
import { createCard } from './card.js';
import { createStripView } from './strip.js';

const MARK_FADE_SECONDS = 0.5;

function createLyrics(context: SceneContext, lines: readonly LyricArt[]): Part {
  const mostRows = lines.reduce((most, { rows }) => Math.max(most, rows.length), 0);
  const views = Array.from({ length: mostRows }, () => createStripView(context));
  const object = new Group();
  for (const view of views) object.add(view.object);
  const scratch = new Vector3();
  return {
    object,
    cover: (coverage) => coverParts(views, coverage),
    update(moment) {
      const { index = -1, opacity = 0 } = lyricAt(lines, moment.seconds) ?? {};
      const ink = legible(paintColor(context.show.preset.text.accent, moment, scratch).toArray());
      for (const [row, view] of views.entries()) view.show(lines[index]?.rows[row], { opacity, ink });
    },
  };
}

function createFixture(context: SceneContext, strip: Strip, opacityAt: (seconds: number) => number): Part {
  const { object, show, cover } = createStripView(context);
  return { object, cover, update: ({ seconds }) => show(strip, { opacity: opacityAt(seconds) }) };
}

/** The two cards, the now-playing mark, the lyrics and the logo. */
export function createText(context: SceneContext): Part {
  const { show, plan } = context;
  const { opening, closing, nowPlaying, logo, lyrics = [] } = show.assets.text ?? {};
  const spans = textSpans(show, plan.shots[0].end);
  const parts = [
    opening && createCard(context, opening, spans.opening),
    closing && createCard(context, closing, spans.closing),
    nowPlaying &&
      createFixture(context, nowPlaying, (seconds) => presence(spans.nowPlaying, seconds, MARK_FADE_SECONDS)),
    logo && createFixture(context, logo, () => show.preset.text.logoOpacity),
    createLyrics(context, lyrics),
  ].filter((part) => part !== undefined);
  return {
    object: new Group().add(...parts.map(({ object }) => object)),
    cover: (coverage) => coverParts(parts, coverage),
    washes: () => parts.flatMap((part) => part.washes?.() ?? []),
    update(moment) {
      for (const part of parts) part.update(moment);
    },
  };
}
