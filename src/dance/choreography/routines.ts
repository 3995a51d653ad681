import type { Random } from '../../maths/random.js';
import { lerp, smoothstep } from '../../maths/scalar.js';
import type { Move, Style } from '../moves/move-format.js';
import type { DanceSettings } from '../settings.js';
import type { Phrase } from './phrases.js';
import { type Entry, near, pickStyle, pickWeighted, styleFits } from './repertoire.js';
import { paceOf, type Slot } from './slot.js';
import type { Song } from './song.js';
import { createTally } from './tally.js';

interface Choice {
  entry: Entry;
  mirrored: boolean;
  /** The energy that it was chosen for. */
  energy: number;
}

interface Routine {
  style: Style;
  /** By the phrase's place in the section. */
  choices: Choice[];
  visits: number;
}

/** A returning phrase keeps its move unless the music is this much fuller or thinner than it was. */
const SAME_ENERGY = 0.3;
const ENERGY_TOLERANCE = 0.2;
/** What is left of a move's energy in half time. */
const HALF_TIME_ENERGY = 0.82;
const MIRRORED_REPEAT_CHANCE = 0.4;
/** A shorter song has no phrase to spare for a repeat. */
const FEWEST_PHRASES_WITH_REPEATS = 25;

function energyOf(song: Song, { startBeat, endBeat }: Phrase): number {
  if (song.pulse(startBeat, endBeat) < 0.3) return 0.15;
  return song.drive(startBeat, endBeat) * lerp(0.74, 0.9, smoothstep(0, 0.7, song.kicksPerBeat(startBeat, endBeat)));
}

/** How well a move suits a phrase of this energy, in a routine of this style. It is never quite 0. */
function suitability(song: Song, phrase: Phrase, style: Style, energy: number): (move: Move) => number {
  const fits = styleFits(song, phrase);
  fits[style] *= 3;
  const bpm = song.bpm(phrase.startBeat, phrase.endBeat);
  return (move) => {
    let fit = move.styles.length === 0 ? 1 : 1e-4;
    for (const each of move.styles) fit = Math.max(fit, fits[each]);
    const felt = move.energy * (bpm > move.maxBpm ? HALF_TIME_ENERGY : 1);
    return fit * (near(felt, energy, ENERGY_TOLERANCE) + 1e-3);
  };
}

/** Gives each phrase a move. Sections with the same label share a style and a routine. */
export function fillPhrases(
  phrases: readonly Phrase[],
  entries: readonly Entry[],
  song: Song,
  settings: DanceSettings,
  random: Random,
): Slot[] {
  const routines = new Map<string, Routine>();
  const tally = createTally(phrases.length);

  function remembered({ choices, visits }: Routine, { place }: Phrase, energy: number): Choice | undefined {
    // The third and fifth time round, a routine begins as ever and then goes somewhere new.
    if (visits > 2 && (tally.wantsNew() || (visits % 2 === 1 && place > 1))) return undefined;
    const known = choices[place];
    return known && Math.abs(known.energy - energy) < SAME_ENERGY && !tally.isOverused(known.entry) ? known : undefined;
  }

  function repeated({ choices }: Routine, { place }: Phrase, energy: number): Choice | undefined {
    if (place % 2 === 0 || phrases.length < FEWEST_PHRASES_WITH_REPEATS || tally.wantsNew()) return undefined;
    const { entry, mirrored, energy: before } = choices[place - 1];
    if (tally.isOverused(entry) || Math.abs(before - energy) > SAME_ENERGY / 2) return undefined;
    // A move that already mirrors itself simply goes on.
    return random.chance(MIRRORED_REPEAT_CHANCE)
      ? { entry, energy, mirrored: mirrored === entry.move.mirror }
      : undefined;
  }

  function drawn({ style }: Routine, phrase: Phrase, energy: number): Choice {
    const suits = suitability(song, phrase, style, energy);
    const entry = pickWeighted(entries, (each) => suits(each.move) * tally.welcome(each), random);
    return { entry, energy, mirrored: random.chance(0.5) };
  }

  return phrases.map((phrase) => {
    const label = song.score.sections[phrase.section]?.label ?? '';
    const routine = routines.get(label) ?? {
      style: pickStyle(styleFits(song, phrase), settings, random),
      choices: [],
      visits: 0,
    };
    routines.set(label, routine);
    if (phrase.place === 0) routine.visits++;
    const energy = energyOf(song, phrase);
    const choice =
      remembered(routine, phrase, energy) ?? repeated(routine, phrase, energy) ?? drawn(routine, phrase, energy);
    routine.choices[phrase.place] = choice;
    tally.add(choice.entry);
    const { name, move } = choice.entry;
    return { ...phrase, name, move, mirrored: choice.mirrored, pace: paceOf(move, song, phrase) };
  });
}
