import type { Section } from '../../score/score.js';
import type { Show, Span } from '../show.js';
import { isPeak } from './staged-sections.js';

const SHORTEST_VISIT_SECONDS = 3.5;

/** The prop is a guest in breaks; a song without one lends it the quietest passage of its middle. */
export function planVisits({ preset, score }: Show, sections: Section[]): Span[] {
  if (preset.prop.appears === 'never') return [];
  if (preset.prop.appears === 'always') return [{ start: 0, end: score.durationSeconds }];
  const middle = sections.slice(1, -1).filter(({ start, end }) => end - start >= SHORTEST_VISIT_SECONDS);
  const breaks = middle.filter(({ kind }) => kind === 'break');
  const quietest = middle
    .filter((section) => !isPeak(section) && section.kind !== 'build' && section.start > score.durationSeconds / 4)
    .sort((a, b) => a.energy - b.energy)
    .slice(0, 1);
  return (breaks.length > 0 ? breaks : quietest).map(({ start, end }) => ({ start, end }));
}
