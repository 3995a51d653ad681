import { CUE_MOVES } from './cue-moves.js';
import { DISCO_MOVES } from './disco.js';
import { GROOVE_MOVES } from './groove.js';
import { HIP_HOP_MOVES } from './hip-hop.js';
import { type Move, moveFormat } from './move-format.js';
import { ROCK_MOVES } from './rock.js';
import { SLOW_MOVES } from './slow.js';
import { WALTZ_MOVES } from './waltz.js';

const WRITTEN = {
  ...GROOVE_MOVES,
  ...DISCO_MOVES,
  ...HIP_HOP_MOVES,
  ...ROCK_MOVES,
  ...SLOW_MOVES,
  ...WALTZ_MOVES,
  ...CUE_MOVES,
};

export const LIBRARY_NAMES = Object.keys(WRITTEN);

let checked: Record<string, Move> | undefined;

/** The built-in moves, which pass the same checks as a preset's own. */
export function libraryMoves(): Record<string, Move> {
  checked ??= Object.fromEntries(
    Object.entries(WRITTEN).map(([name, data]) => [name, moveFormat.parse(data, { jitless: true })]),
  );
  return checked;
}
