import { clamp } from '../../maths/scalar.js';
import type { Section, SectionKind } from '../../score/score.js';
import { meanOf, quantiles } from '../series.js';
import type { Bar } from './bars.js';
import { isRising, LONGEST_BUILD_SECONDS, weightOf } from './builds.js';
import { meanOver } from './likeness.js';

export interface Passage extends Omit<Section, 'kind'> {
  bars: readonly Bar[];
}

/** A section is judged against those within this time, so that each track of a long mix has an arc of its own. */
const NEIGHBOURHOOD_SECONDS = 240;
/** The energy that the song's median section gets, unless the song is very even or very dynamic. */
const MEDIAN_ENERGY = 0.68;
const LOWEST_PEAK = 0.6;
const PLATEAU_SECONDS = 35;
/** The change of bass, in decibels, that makes a drop or a break. */
const BASS_STEP = 5;

function neighbours<Item extends { start: number }>(items: readonly Item[], index: number): Item[] {
  const nearby = items.slice(Math.max(0, index - 40), index + 40);
  return nearby.filter(({ start }) => Math.abs(start - items[index].start) <= NEIGHBOURHOOD_SECONDS);
}

/** Each section's energy: 1 for the fullest nearby, falling the faster the more even the song is. */
export function energiesOf(sections: readonly Bar[][]): number[] {
  const weighed = sections.map((bars) => {
    const weights = bars.map(weightOf);
    // The median, so that a bar's rest or a fill does not change a section's character.
    return { start: bars[0].start, weights, weight: (quantiles(weights, 0.5)[0] + meanOf(weights)) / 2 };
  });
  const heaviest = Math.max(...weighed.map(({ weight }) => weight));
  return weighed.map(({ weight }, at) => {
    const nearby = neighbours(weighed, at);
    const top = Math.max(heaviest - 6, ...nearby.map((section) => section.weight));
    const [median] = quantiles(
      nearby.flatMap((section) => section.weights.map(() => section.weight)),
      0.45,
    );
    const halving = clamp((top - median) / -Math.log2(MEDIAN_ENERGY), 2.5, 6);
    // A hyperbola, not an exponential: sparse sections stay apart from one another and from silence.
    const energy = 1 / (1 + (top - weight) / halving);
    return Math.round(100 * energy * meanOver(sections[at], (bar) => bar.audible)) / 100;
  });
}

/** Whether a section is one of the song's high points: among its fullest, with a head start for music that returns. */
function isPeak(passages: readonly Passage[], index: number): boolean {
  const nearby = neighbours(passages, index);
  const standing = ({ label, energy }: Passage): number => {
    const kin = nearby.filter((other) => other.label === label);
    return (energy + meanOf(kin.map((other) => other.energy))) / 2 + (kin.length > 1 ? 0.1 : 0);
  };
  const standings = nearby.map(standing);
  const threshold = Math.max(Math.max(...standings) - 0.16, quantiles(standings, 0.4)[0]);
  const { energy } = passages[index];
  return energy >= 0.97 || (energy >= LOWEST_PEAK && standing(passages[index]) >= threshold);
}

/** A song whose fullest part comes late still needs a high point earlier: the top of any long stretch without one. */
function peaksOf(passages: readonly Passage[]): boolean[] {
  const peaks = passages.map((_, at) => isPeak(passages, at));
  passages.forEach(({ start, end, energy }, at) => {
    const isHigher = (other: Passage, index: number): boolean =>
      other.end > start - PLATEAU_SECONDS &&
      other.start < end + PLATEAU_SECONDS &&
      (peaks[index] || other.energy > energy);
    peaks[at] ||= at > 0 && energy >= LOWEST_PEAK && !passages.some(isHigher);
  });
  return peaks;
}

function bassOf(bars: readonly Bar[]): number {
  return meanOver(bars, (bar) => bar.bass);
}

/** What each section does in the song. */
export function kindsOf(passages: readonly Passage[]): SectionKind[] {
  const peaks = peaksOf(passages);
  const duration = passages[passages.length - 1].end;
  const kinds: SectionKind[] = [];
  const kindOf = (passage: Passage, at: number): SectionKind => {
    const { start, end, energy, label, bars } = passage;
    const before = passages[at - 1];
    if (!before) return peaks[0] && end >= Math.min(12, duration) ? 'chorus' : 'intro';
    if (peaks[at]) {
      if (peaks[at - 1] && label === before.label && kinds[at - 1] === 'drop') return 'drop';
      const bassStep = bassOf(bars.slice(0, 2)) - bassOf(before.bars.slice(-2));
      const isRelease = kinds[at - 1] === 'build' || kinds[at - 1] === 'break' || bassStep >= 2 * BASS_STEP;
      return bars[0].isCounted && isRelease && bassStep >= BASS_STEP ? 'drop' : 'chorus';
    }
    const rest = passages.slice(at, at + 4);
    if (at === passages.length - 1 || (duration - start < 30 && rest.every((next) => next.energy < 0.45)))
      return 'outro';
    const isStepUp =
      energy > before.energy + 0.1 && (end - start < 12 || (kinds[at - 1] === 'break' && energy < LOWEST_PEAK));
    const isLeadIn = isStepUp || isRising(bars);
    if (peaks[at + 1] && isLeadIn && end - start <= LONGEST_BUILD_SECONDS) return 'build';
    const isOpening = kinds[at - 1] === 'intro' && end <= Math.min(45, 0.2 * duration);
    if (isOpening && energy < (end < 15 ? LOWEST_PEAK : 0.4)) return 'intro';
    if (energy < 0.1) return 'break';
    const first = passages.findIndex((other) => other.label === label);
    if (kinds[first] === 'verse' || kinds[at - 1] === 'intro') return 'verse';
    const isThinner = energy < 0.6 * before.energy || bassOf(before.bars) - bassOf(bars) >= BASS_STEP;
    return (energy < 0.5 && isThinner) || (kinds[at - 1] === 'break' && energy < 0.35) ? 'break' : 'verse';
  };
  for (const [at, passage] of passages.entries()) kinds.push(kindOf(passage, at));
  return kinds;
}
