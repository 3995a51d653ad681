import { sectionIndexAt } from '../../score/readings.js';
import type { Section } from '../../score/score.js';
import type { Show } from '../show.js';

/** Nothing cuts or changes palette sooner than this after the last time, which keeps cuts from ever flashing. */
export const SHORTEST_SHOT_SECONDS = 1.25;

export function isPeak({ kind }: Section): boolean {
  return kind === 'drop' || kind === 'chorus';
}

/** The sections that the show marks: each long enough to be seen, and only one in a loop. */
export function stagedSections({ score, loop }: Show): Section[] {
  const end = score.durationSeconds;
  if (loop) return [{ ...score.sections[sectionIndexAt(score.sections, (loop.start + loop.end) / 2)], start: 0, end }];
  const staged: Section[] = [];
  for (const section of score.sections) {
    const last = staged.at(-1);
    const tooShort = (span: Section): boolean => span.end - span.start < SHORTEST_SHOT_SECONDS;
    if (last && tooShort(section)) last.end = section.end;
    else if (last && tooShort(last)) Object.assign(last, section, { start: last.start });
    else staged.push({ ...section });
  }
  return staged;
}
