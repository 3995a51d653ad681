import { clamp, lastAtOrBefore, smoothstep } from '../../maths/scalar.js';
import { OPENING_SECONDS } from '../director/shots.js';
import type { Show, Span } from '../show.js';

export const LONGEST_OPENING_SECONDS = 7;
const CLOSING_SECONDS = 3;
/** In a shorter clip the two cards would leave little of the dance to be seen. */
const SHORTEST_SONG_WITH_CLOSING_SECONDS = 20;
const LYRIC_FADE_SECONDS = 0.15;

/** When each thing is up. What is up from the first frame, or until the last, has no bound on that side. */
export function textSpans(
  { score: { durationSeconds }, assets: { text } }: Show,
  firstCutSeconds: number,
): Record<'opening' | 'nowPlaying' | 'closing', Span> {
  const openingEnd = text?.opening ? clamp(firstCutSeconds, OPENING_SECONDS, LONGEST_OPENING_SECONDS) : -Infinity;
  const closes = text?.closing && durationSeconds >= SHORTEST_SONG_WITH_CLOSING_SECONDS;
  const closingStart = closes ? durationSeconds - CLOSING_SECONDS : Infinity;
  return {
    opening: { start: -Infinity, end: openingEnd },
    nowPlaying: { start: openingEnd + 0.3, end: closingStart },
    closing: { start: closingStart, end: Infinity },
  };
}

/** From 0 outside the span to 1 inside it, `fadeSeconds` from both ends. */
export function presence({ start, end }: Span, seconds: number, fadeSeconds: number): number {
  return smoothstep(0, fadeSeconds, Math.min(seconds - start, end - seconds));
}

/** The line to show. It is whole throughout its span: fades take place only in the gaps between lines. */
export function lyricAt(lines: readonly Span[], seconds: number): { index: number; opacity: number } | undefined {
  const last = lastAtOrBefore(lines.length, (index) => lines[index].start, seconds);
  const sinceLast = last < 0 ? Infinity : seconds - lines[last].end;
  const untilNext = (lines[last + 1]?.start ?? Infinity) - seconds;
  if (sinceLast < 0 || sinceLast + untilNext < 2 * LYRIC_FADE_SECONDS) return { index: last, opacity: 1 };
  const opacity = smoothstep(LYRIC_FADE_SECONDS, 0, Math.min(sinceLast, untilNext));
  return opacity > 0 ? { index: sinceLast < untilNext ? last : last + 1, opacity } : undefined;
}
