import { stretchIndexAt } from '../../maths/scalar.js';
import type { Stretch } from './slot.js';
import type { Song } from './song.js';

export interface Phrase extends Stretch {
  section: number;
  /** Its number within the section. */
  place: number;
}

const SHORTEST_PHRASE_SECONDS = 3.25;

/** The index of the bar line that is nearest to a time. */
export function nearestBar({ clock }: Song, seconds: number): number {
  const { barStarts } = clock;
  const beat = clock.beatAt(seconds);
  const bar = stretchIndexAt(barStarts, (start) => start, beat);
  return barStarts[bar + 1] - beat < beat - barStarts[bar] ? bar + 1 : bar;
}

/** The bar lines at which phrases start between two bar lines: every 2, 4 or 8 bars, by tempo. */
function phraseLines({ clock }: Song, firstBar: number, endBar: number): number[] {
  const beatOf = (bar: number): number => clock.barStarts[Math.min(bar, clock.barStarts.length - 1)];
  const lines: number[] = [];
  for (let bar = firstBar, bars = 2; bar < endBar; bar += bars) {
    const isShort = (length: number): boolean =>
      beatOf(bar + length) - beatOf(bar) < 6 ||
      clock.secondsAt(beatOf(bar + length)) - clock.secondsAt(beatOf(bar)) < SHORTEST_PHRASE_SECONDS;
    for (bars = 2; bars < 8 && isShort(bars); ) bars *= 2;
    // An odd bar at the end of a section goes with the phrase before it.
    if (bar === firstBar || endBar - bar > 1) lines.push(beatOf(bar));
  }
  return lines;
}

/** Cuts the whole count, from before the song to after it, into phrases that start afresh with each section. */
export function cutPhrases(song: Song): Phrase[] {
  const { barStarts, beats } = song.clock;
  const firstBars = song.score.sections.map(({ start }) => nearestBar(song, start));
  const starts = firstBars.flatMap((firstBar, section) =>
    phraseLines(song, firstBar, firstBars[section + 1] ?? barStarts.length).map((beat, place) => ({
      beat,
      section,
      place,
    })),
  );
  if (starts.length === 0) starts.push({ beat: 0, section: 0, place: 0 });
  return starts.map(({ beat, section, place }, index) => ({
    startBeat: index === 0 ? 0 : beat,
    endBeat: starts[index + 1]?.beat ?? beats.length,
    originBeat: beat,
    section,
    place,
  }));
}
