import fc from 'fast-check';
import { mean, meanSpeeds } from '../../bench/dance/measures.js';
import { createDance } from '../../src/dance/dance.js';
import { danceSettings } from '../../src/dance/settings.js';
import { createPose } from '../../src/dance/skeleton.js';
import { syntheticScore } from '../support/synthetic-score.js';

export const danceTo = (score, settings = {}, seed = 1) => createDance(score, danceSettings.parse(settings), seed);
export const poseOf = (dance, seconds, dancer = 0) => dance.poseAt(dancer, seconds, createPose());
export const moveAt = (dance, seconds) => dance.moves.find(({ end }) => end > seconds).name;
export const part = (bars, energy = 1, rest = {}) => ({ kind: 'verse', label: 'A', energy, bars, ...rest });
export const beatTimes = (score) => score.beats.map(({ seconds }) => seconds);

export const speedBetween = (recording, from, to) => mean(meanSpeeds(recording).subarray(from * 60, to * 60));

export function barsOf({ beats, sections }) {
  const lines = beats.filter(({ barPosition }) => barPosition === 1).map(({ seconds }) => seconds);
  return lines.slice(1).map((end, bar) => ({
    start: lines[bar],
    end,
    loudness: sections.findLast(({ start }) => start <= lines[bar]).energy,
  }));
}

const tempo = fc.integer({ min: 50, max: 220 });

/** Short songs in any metre whose parts differ in kind, loudness and, as often as not, tempo. */
export const anyScore = fc
  .record({
    bpm: tempo,
    beatsPerBar: fc.constantFrom(4, 4, 4, 3, 3, 2, 5, 6, 7),
    form: fc.array(
      fc.record({
        kind: fc.constantFrom('verse', 'chorus', 'build', 'drop', 'break'),
        label: fc.constantFrom('A', 'B', 'C'),
        energy: fc.constantFrom(1, 1, 0.8, 0.5, 0.2, 0),
        bars: fc.integer({ min: 1, max: 5 }),
        bpm: fc.option(tempo, { nil: undefined, freq: 2 }),
      }),
      { minLength: 2, maxLength: 4 },
    ),
  })
  .map(syntheticScore);

export const anySeed = fc.nat(2 ** 32 - 1);
