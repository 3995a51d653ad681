import type { Random } from '../../maths/random.js';
import { lerp } from '../../maths/scalar.js';
import type { Style } from '../moves/move-format.js';
import type { DanceSettings } from '../settings.js';
import type { Phrase } from './phrases.js';
import { type Entry, pickStyle, pickWeighted, styleFits } from './repertoire.js';
import { paceOf, type Slot } from './slot.js';
import type { Song } from './song.js';

interface Choice {
  entry: Entry;
  mirrored: boolean;
  /** The energy that it was chosen for. */
  energy: number;
}

/** A returning phrase keeps its move unless the music is this much fuller or thinner than it was. */
const SAME_ENERGY = 0.3;
const ENERGY_TOLERANCE = 0.17;
/** No move takes more than this share of a song, as long as there are others to choose. */
const LARGEST_SHARE = 0.15;
const MIRRORED_REPEAT_CHANCE = 0.4;

function energyOf(song: Song, { startBeat, endBeat }: Phrase): number {
  if (song.pulse(startBeat, endBeat) < 0.3) return 0.15;
  return song.drive(startBeat, endBeat) * lerp(0.72, 0.88, song.punch(startBeat, endBeat));
}

/** Gives each phrase a move. Sections with the same label share a style and a routine. */
export function fillPhrases(
  phrases: readonly Phrase[],
  entries: readonly Entry[],
  song: Song,
  settings: DanceSettings,
  random: Random,
): Slot[] {
  const routines = new Map<string, { style: Style; choices: Choice[]; visits: number }>();
  const history = new Map(entries.map((entry) => [entry, { uses: 0, lastIndex: Number.NEGATIVE_INFINITY }]));
  const isOverused = (entry: Entry): boolean =>
    (history.get(entry)?.uses ?? 0) + 1 > Math.max(1, LARGEST_SHARE * phrases.length);
  let previous: Choice | undefined;

  function choose(phrase: Phrase, index: number, style: Style, energy: number): Choice {
    const repeats = phrase.place % 2 === 1 && phrases.length > 24 && random.chance(MIRRORED_REPEAT_CHANCE);
    if (repeats && previous && !isOverused(previous.entry) && Math.abs(previous.energy - energy) < ENERGY_TOLERANCE) {
      return { ...previous, mirrored: previous.mirrored === previous.entry.move.mirror };
    }
    const fits = styleFits(song, phrase);
    const bpm = song.bpm(phrase.startBeat, phrase.endBeat);
    const weightOf = (entry: Entry): number => {
      const { styles, energy: own } = entry.move;
      const { uses = 0, lastIndex = 0 } = history.get(entry) ?? {};
      const fit = styles.length === 0 ? 1 : Math.max(...styles.map((each) => fits[each] * (each === style ? 3 : 1)));
      const suits = Math.exp(-(((own - energy) / ENERGY_TOLERANCE) ** 2) / 2) + (entry.favour > 1 ? 0.3 : 1e-4);
      const fresh = Math.min(1, (index - lastIndex) / 10) ** 4 / (1 + 2 * uses);
      // Fast, full music is better served by a move that keeps up with it.
      const keepsUp = energy > 0.6 && bpm <= entry.move.maxBpm ? 2.5 : 1;
      return entry.favour * (fit + 1e-4) * suits * keepsUp * fresh * (isOverused(entry) ? 1e-3 : 1);
    };
    return { entry: pickWeighted(entries, weightOf, random), mirrored: random.chance(0.5), energy };
  }

  return phrases.map((phrase, index) => {
    const label = song.score.sections[phrase.section]?.label ?? '';
    const routine = routines.get(label) ?? {
      style: pickStyle(styleFits(song, phrase), settings, random),
      choices: [],
      visits: 0,
    };
    routines.set(label, routine);
    const energy = energyOf(song, phrase);
    if (phrase.place === 0) routine.visits++;
    // The third and fifth time round, a routine begins as ever and then goes somewhere new.
    const wanders = routine.visits > 1 && routine.visits % 2 === 1 && phrase.place > 1;
    const known = wanders ? undefined : routine.choices[phrase.place];
    const returns = known && Math.abs(known.energy - energy) < SAME_ENERGY && !isOverused(known.entry);
    previous = returns ? known : choose(phrase, index, routine.style, energy);
    routine.choices[phrase.place] = previous;
    const { entry, mirrored } = previous;
    history.set(entry, { uses: (history.get(entry)?.uses ?? 0) + 1, lastIndex: index });
    return { ...phrase, name: entry.name, move: entry.move, mirrored, pace: paceOf(entry.move, song, phrase) };
  });
}
