import { meanLevel } from '../../score/readings.js';
import type { Score, Section } from '../../score/score.js';
import type { Tone } from '../tone.js';

/** Cuts a song into stretches of 16 s, told apart by their loudness. */
export function findSections(score: Omit<Score, 'sections'>, _tone: Tone): Section[] {
  const count = Math.max(1, Math.round(score.durationSeconds / 16));
  return Array.from({ length: count }, (_, at) => {
    const [start, end] = [at, at + 1].map((edge) => (edge / count) * score.durationSeconds);
    const energy = Math.min(1, 1.3 * meanLevel(score.envelopes.loudness, start, end));
    return { start, end, energy, label: energy > 0.8 ? 'B' : 'A', kind: energy > 0.8 ? 'chorus' : 'verse' };
  });
}
