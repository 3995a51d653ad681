import type { Random } from '../../src/maths/random.js';
import { clamp, lerp, wrap } from '../../src/maths/scalar.js';
import type { Harmony } from './chords.js';
import { type Note, type Part, whole } from './music.js';

export interface Frame {
  harmony: Harmony;
  beatsPerBar: number;
  beatCount: number;
  bpm: number;
  /** Steps to a beat: 2, 3 or 4. */
  division: number;
}

/** Two-bar motifs, repeated and varied, that rest at the ends of phrases and meet the chord on strong beats. */
export function composeMelody(random: Random, frame: Frame, sound: Part['sound'], syncopation: number): Part {
  const { harmony, beatsPerBar, beatCount, bpm } = frame;
  const isRap = sound === 'rapper';
  const division = frame.division === 4 && bpm > random.between(isRap ? 115 : 70, 150) ? 2 : frame.division;
  const density = isRap ? random.between(0.9, 1.6) : random.between(0.4, 1.3);
  const lean = syncopation * random.between(0.3, 1.4);
  const motifBeats = 2 * beatsPerBar;
  const motif = (): { start: number; move: number }[] => {
    const restFrom = motifBeats - random.pick([0, 0, 1, 2, 3]);
    return Array.from({ length: motifBeats * division }, (_, step) => step / division)
      .filter((start) => {
        const isPickup = start >= motifBeats - 1 && random.chance(0.4);
        const metric = start % beatsPerBar === 0 ? 1.3 : start % 1 === 0 ? 0.7 : start % 0.5 === 0 ? 0.35 : 0.14;
        return (start < restFrom || isPickup) && random.chance(density * lerp(metric, 0.5, lean));
      })
      .map((start) => ({ start, move: random.pick([-3, -2, -1, -1, -1, 0, 0, 1, 1, 1, 2, 4]) }));
  };
  const motifs = [motif(), motif()];
  const freedom = random.pick([0, 0.3, 1]);
  const centre = whole(random, 16, sound === 'singer' ? 21 : 26);
  const legato = random.pick([0.5, 0.9, 1, 1]);
  const notes: Note[] = [];
  let degree = centre;
  for (let from = 0; from < beatCount; from += motifBeats) {
    const steps = random.chance(freedom) ? motif() : motifs[(from / motifBeats) % 4 === 3 ? 1 : 0];
    steps.forEach(({ start, move }, index) => {
      const gap = (steps[index + 1]?.start ?? motifBeats) - start;
      degree = clamp(degree + move, centre - 5, centre + 5);
      const isChordTone = [0, 2, 4].includes(wrap(degree - harmony.degreeAt(from + start + 0.5 * lean), 7));
      if (!isChordTone && (gap >= 1 || start % 1 === 0) && random.chance(0.8)) degree--;
      const velocity = random.between(0.6, 0.9) + (gap >= 1 ? 0.1 : 0);
      notes.push({ start: from + start, length: Math.min(gap, 3) * legato, pitch: harmony.pitchOf(degree), velocity });
    });
  }
  return { role: 'lead', sound, notes };
}
