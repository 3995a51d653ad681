import { lerp } from '../../maths/scalar.js';
import type { Score, Section } from '../../score/score.js';
import type { Tone } from '../tone.js';
import { describeBars } from './bars.js';
import { groupBars } from './boundaries.js';
import { splitOffBuilds } from './builds.js';
import { energiesOf, kindsOf } from './kinds.js';
import { labelSections } from './labels.js';

const FRAGMENT_SECONDS = 8;

/** A fade changes with every bar, and so comes out in fragments. */
function joinFades(sections: readonly Section[]): Section[] {
  const joined: Section[] = [];
  for (const section of sections) {
    const last = joined.at(-1);
    const isFade = last?.kind === section.kind && (section.kind === 'intro' || section.kind === 'outro');
    const [earlier, later] = [last ? last.end - last.start : 0, section.end - section.start];
    if (isFade && Math.min(earlier, later) < FRAGMENT_SECONDS && Math.min(last.energy, section.energy) > 0) {
      last.energy = Math.round(100 * lerp(last.energy, section.energy, later / (earlier + later))) / 100;
      last.end = section.end;
    } else joined.push(section);
  }
  return joined;
}

/** Finds the song's form: sections that tile it, starting on downbeats wherever it has a pulse. */
export function findSections(
  score: Pick<Score, 'beats' | 'durationSeconds'>,
  tone: Tone,
  audible: Float32Array,
): Section[] {
  const groups = splitOffBuilds(groupBars(describeBars(score, tone, audible)));
  const labels = labelSections(groups);
  const energies = energiesOf(groups);
  const passages = groups.map((bars, at) => ({
    bars,
    start: bars[0].start,
    end: bars[bars.length - 1].end,
    label: labels[at],
    energy: energies[at],
  }));
  const kinds = kindsOf(passages);
  return joinFades(
    passages.map(({ start, end, label, energy }, at) => ({ start, end, label, energy, kind: kinds[at] })),
  );
}
