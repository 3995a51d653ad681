import { hash, hashUnit, streamSeed } from '../../maths/random.js';
import { reachOf } from '../motion/move-traits.js';
import { libraryMoves } from '../moves/library.js';
import type { DanceSettings } from '../settings.js';
import { paceOf, type Slot } from './slot.js';
import type { Song } from './song.js';

export type Spot = readonly [x: number, z: number];

/** A slot as one member of the crew dances it. */
export interface Part extends Slot {
  /** Where the dancer is as it starts and as it ends. */
  from: Spot;
  to: Spot;
  /** How many counts behind the lead. */
  canonCounts: number;
}

/**
 * Where dancers 1, 3, 5 and 7 stand; 2, 4 and 6 mirror the first three. Spots are at least 1.8 m apart, as nearly are the straight
 * ways from each formation to the others, and each is seen from the front through a gap.
 */
// biome-ignore format: a table
const FORMATIONS = {
  wedge: [[1.3, -1.35], [2.8, -2.6],  [1.05, -3.2], [3.1, -0.5]],
  line:  [[1.7, -0.7],  [3, -2.1],    [1.05, -2.4], [3.3, 0.15]],
  rows:  [[1.1, -1.6],  [3.1, -1.65], [2.1, -3.15], [3.3, 0.15]],
} as const satisfies Record<string, readonly Spot[]>;

type Formation = keyof typeof FORMATIONS;
const FORMATION_NAMES = Object.keys(FORMATIONS) as Formation[];
const PATTERNS = ['unison', 'mirrored', 'unison', 'canon'] as const;
/** A move that takes a dancer further than this from the spot is danced in unison, so that the gaps stay open. */
const WIDEST_FREE_REACH = 1.02;
const SHORTEST_WALK_SECONDS = 2.5;

export function spotOf(dancer: number, formation: DanceSettings['crew']['formation']): Spot {
  if (dancer === 0) return [0, 0];
  const [x, z] = FORMATIONS[formation === 'auto' ? 'wedge' : formation][(dancer - 1) >> 1];
  return [dancer % 2 ? x : -x, z];
}

/** The formation at the start of each slot. The crew changes it in the last ordinary phrase before a new section. */
function planFormations(
  slots: readonly Slot[],
  song: Song,
  first: Formation,
  wanted: (slot: Slot) => Formation,
): Formation[] {
  const { secondsAt } = song.clock;
  const formations = [first];
  slots.forEach((slot, index) => {
    const next = slots.slice(index + 1, index + 4).find(({ move }) => !move.cue);
    const hasTime = secondsAt(slot.endBeat) - secondsAt(slot.startBeat) >= SHORTEST_WALK_SECONDS;
    const walks = next && next.section !== slot.section && hasTime && !slot.move.cue;
    formations.push(walks ? wanted(next) : formations[index]);
  });
  return formations;
}

/** Gives each dancer's part in each slot. The lead's does not depend on the crew. */
export function arrangeCrew(
  slots: readonly Slot[],
  song: Song,
  { formation, pattern, size }: DanceSettings['crew'],
  seed: number,
): (dancer: number, index: number) => Part {
  const crewSeed = streamSeed(seed, 'crew');
  const labelSeed = (slot: Slot): number => streamSeed(crewSeed, song.score.sections[slot.section]?.label ?? '');
  const wanted = (slot: Slot): Formation =>
    formation === 'auto' ? FORMATION_NAMES[labelSeed(slot) % FORMATION_NAMES.length] : formation;
  const formations = size > 1 ? planFormations(slots, song, wanted(slots[0]), wanted) : [];
  return (dancer, index) => {
    const slot = slots[index];
    const [from, to] = [index, index + 1].map((at) => spotOf(dancer, formations[at]));
    const part = { ...slot, from, to, canonCounts: 0 };
    if (dancer === 0) return part;
    if (formations[index] !== formations[index + 1]) {
      const move = libraryMoves().march;
      return { ...part, name: 'march', move, mirrored: from[0] < 0, pace: paceOf(move, song, slot) };
    }
    if (reachOf(slot.move) > WIDEST_FREE_REACH) return part;
    const keepsTogether = slot.move.cue || hashUnit(crewSeed, index) < 0.25;
    const drawn = keepsTogether ? 'unison' : PATTERNS[hash(labelSeed(slot), 1) % PATTERNS.length];
    const danced = pattern === 'auto' ? drawn : pattern;
    if (danced === 'mirrored') return { ...part, mirrored: slot.mirrored !== from[0] < 0 };
    return danced === 'canon' && !slot.move.cue ? { ...part, canonCounts: Math.ceil(dancer / 2) } : part;
  };
}
