import { clamp } from '../../maths/scalar.js';
import { quantiles } from '../series.js';
import type { Bar } from './bars.js';
import { blend, distance, meanOver } from './likeness.js';

/** A section is compared with this many before it, which keeps the time linear in a long mix. */
const REMEMBERED_SECTIONS = 24;
/** Sections are the same when they differ by less than this share of what the song's sections usually do, */
const SAME_SHARE = 0.62;
/** within these bounds, in decibels a band. */
const SAME_DECIBELS = [1, 3.5] as const;

/** Half the difference in overall sound, and half that from bar to bar where the two line up best. */
function sectionDistance(a: readonly Bar[], b: readonly Bar[]): number {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  let aligned = Infinity;
  for (let shift = -1; shift <= long.length - short.length + 1; shift++) {
    const apart = short.map((bar, at) => distance(bar, long[clamp(at + shift, 0, long.length - 1)]));
    aligned = Math.min(aligned, quantiles(apart, 0.5)[0]);
  }
  const isSilent = meanOver(a, (bar) => bar.audible) + meanOver(b, (bar) => bar.audible) === 0;
  return isSilent ? 0 : (aligned + distance(blend(a), blend(b))) / 2;
}

/** A, B, ... Z, AA, AB and so on. */
function letters(index: number): string {
  return (index >= 26 ? letters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

/** A label for each section, the same for those that repeat one another. */
export function labelSections(sections: readonly Bar[][]): string[] {
  // Each section's distance from the one before it, the one before that, and so on.
  const distances = sections.map((bars, at) =>
    sections
      .slice(Math.max(0, at - REMEMBERED_SECTIONS), at)
      .map((earlier) => sectionDistance(bars, earlier))
      .reverse(),
  );
  const same = clamp(SAME_SHARE * quantiles(distances.flat(), 0.4)[0], ...SAME_DECIBELS);
  const labels: string[] = [];
  let labelCount = 0;
  distances.forEach((row, at) => {
    const labelOf = (back: number): string => labels[at - 1 - back];
    // Halfway between a label's nearest section and its mean, so that a label cannot drift step by step.
    const fits = row.map((value, back) => {
      const kin = row.filter((_, other) => labelOf(other) === labelOf(back));
      return (value + kin.reduce((sum, each) => sum + each) / kin.length) / 2;
    });
    const closest = Math.min(...fits);
    labels.push(closest <= same ? labelOf(fits.indexOf(closest)) : letters(labelCount++));
  });
  return labels;
}
