import { hash } from '../../maths/random.js';
import { clamp, lerp } from '../../maths/scalar.js';
import type { Score, Section } from '../../score/score.js';
import type { Look } from '../plan.js';
import type { Show } from '../show.js';

/** Full-strength hits a second: about one to each beat of a slow song, and a kick or snare on most quavers. */
const GENTLE_DRIVE = 1.8;
const FIERCE_DRIVE = 4.2;

/** A song that used every palette would look like every other song. */
const MOST_PALETTES = 4;

/** How hard and often the drums hit. Tempo would mislead: a strummed ballad can count as fast as thrash. */
export function fiercenessOf({ accents, durationSeconds }: Score): number {
  const weight = [...accents.kick, ...accents.snare].reduce((sum, { strength }) => sum + strength, 0);
  return clamp((weight / Math.max(1, durationSeconds) - GENTLE_DRIVE) / (FIERCE_DRIVE - GENTLE_DRIVE));
}

function lightOf({ kind, energy }: Section): [from: number, to: number] {
  const level = lerp(0.25, 0.72, energy);
  if (kind === 'drop' || kind === 'chorus') return [1, 1];
  if (kind === 'build') return [0.3, 0.8];
  if (kind === 'intro') return [0.1, level * 0.6];
  if (kind === 'outro') return [level, 0.2];
  return kind === 'break' ? [0.15, 0.25] : [level, level];
}

/**
 * Palettes run from calm to fierce. The song's character picks one for its fullest section, and the other labels
 * take the ones nearest to it, so different songs get different colours and a repeat brings its colours back.
 */
export function planLooks({ score, preset, seed, assets }: Show, sections: Section[], fierceness: number): Look[] {
  const palettes = assets.coverPalettes ?? preset.palette.choices;
  const home = assets.coverPalettes ? 0 : fierceness * (palettes.length - 1);
  const byNearness = palettes
    .map((palette, index) => ({ palette, distance: Math.abs(index - home) }))
    .sort((a, b) => a.distance - b.distance);
  const labels = [...new Set(sections.toSorted((a, b) => b.energy - a.energy).map(({ label }) => label))];
  const firstPattern = Math.round(fierceness * 3) + 4 * (hash(seed, Math.round(score.bpm)) % 3);
  return sections.map((section) => {
    const rank = labels.indexOf(section.label);
    const [lightFrom, lightTo] = lightOf(section);
    const { palette } = byNearness[rank % Math.min(palettes.length, MOST_PALETTES)];
    return { start: section.start, end: section.end, palette, lightFrom, lightTo, pattern: firstPattern + rank };
  });
}
