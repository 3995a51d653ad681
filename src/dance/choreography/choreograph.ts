import { createRandom, type Random } from '../../maths/random.js';
import type { DanceSettings } from '../settings.js';
import { type Cue, findCues } from './cues.js';
import { cutPhrases } from './phrases.js';
import { type Entry, gatherRepertoire } from './repertoire.js';
import { fillPhrases } from './routines.js';
import { beatOfCount, DROP_COUNT, paceOf, type Slot } from './slot.js';
import type { Song } from './song.js';

const LONGEST_FREEZE_SECONDS = 2.6;
/** What is left of a phrase beside a cue is danced only if it is this long. */
const SHORTEST_SLOT_SECONDS = 0.9;
/** Long rests are cut up, so that working out one moment never costs more than a short stretch. */
const LONGEST_SLOT_BEATS = 64;

function slotFor(cue: Cue, { name, move }: Entry, song: Song, mirrored: boolean): Slot {
  const { beatsPerBar } = song.score;
  const around = { startBeat: cue.beat - beatsPerBar, endBeat: cue.beat + beatsPerBar, originBeat: cue.beat };
  const pace = paceOf(move, song, around);
  const slot = { name, move, mirrored, pace, section: 0, startBeat: cue.beat, originBeat: cue.beat };
  if (cue.endBeat !== undefined) return { ...slot, endBeat: cue.endBeat };
  if (cue.kind === 'freeze') {
    const barSeconds = song.clock.secondsAt(around.endBeat) - song.clock.secondsAt(cue.beat);
    return { ...slot, endBeat: cue.beat + Math.ceil(beatsPerBar / (barSeconds > LONGEST_FREEZE_SECONDS ? 2 : 1)) };
  }
  const originBeat = cue.beat - beatOfCount({ originBeat: 0, pace }, DROP_COUNT);
  // Whole bars on both sides of the drop: as few as hold two counts, and no more than the move has.
  const beatsFor = (counts: number): number => Math.ceil(beatOfCount({ originBeat: 0, pace }, counts));
  const side = Math.min(beatsPerBar * Math.ceil(beatsFor(2) / beatsPerBar), beatsFor(DROP_COUNT));
  return { ...slot, startBeat: cue.beat - side, originBeat, endBeat: cue.beat + side };
}

/** Which slot has each beat. Cues come first; a drop whose wind-up is taken starts late. */
function claimBeats(cues: Cue[], entriesFor: (cue: Cue) => Entry[], song: Song, random: Random): Slot[] {
  const owners = new Array<Slot>(song.clock.beats.length);
  const decks = new Map<Cue['kind'], Entry[]>();
  for (const cue of cues) {
    const deck = decks.get(cue.kind) ?? random.shuffle(entriesFor(cue));
    if (deck.length === 0 || (cue.endBeat === undefined && owners[cue.beat])) continue;
    decks.set(cue.kind, [...deck.slice(1), deck[0]]);
    const slot = slotFor(cue, deck[0], song, random.chance(0.5));
    for (let beat = Math.max(0, slot.startBeat); beat < Math.min(slot.endBeat, owners.length); beat++) {
      owners[beat] ??= slot;
    }
  }
  return owners;
}

/** The lead's moves for the whole count, without gaps. */
export function choreograph(song: Song, settings: DanceSettings, seed: number): Slot[] {
  const repertoire = gatherRepertoire(settings);
  const routine = fillPhrases(cutPhrases(song), repertoire.phrases, song, settings, createRandom(seed, 'routines'));
  const owners = claimBeats(findCues(song), (cue) => repertoire.forCue(cue.kind), song, createRandom(seed, 'cues'));
  const pieces: Slot[] = [];
  for (const phrase of routine) {
    for (let beat = phrase.startBeat; beat < phrase.endBeat; beat++) {
      owners[beat] ??= phrase;
      const last = pieces[pieces.length - 1];
      if (last && owners[beat] === owners[beat - 1] && beat - last.startBeat < LONGEST_SLOT_BEATS) last.endBeat++;
      else pieces.push({ ...owners[beat], section: phrase.section, startBeat: beat, endBeat: beat + 1 });
    }
  }
  const { secondsAt } = song.clock;
  const slots: Slot[] = [];
  for (const piece of pieces) {
    const last = slots[slots.length - 1];
    const seconds = secondsAt(piece.endBeat) - secondsAt(piece.startBeat);
    if (last && seconds < (piece.move.cue ? 0.5 : SHORTEST_SLOT_SECONDS)) last.endBeat = piece.endBeat;
    else slots.push(piece);
  }
  return slots;
}
