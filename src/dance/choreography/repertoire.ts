import type { Random } from '../../maths/random.js';
import { smoothstep } from '../../maths/scalar.js';
import { libraryMoves } from '../moves/library.js';
import { type Move, STYLES, type Style } from '../moves/move-format.js';
import type { DanceSettings } from '../settings.js';
import type { Stretch } from './slot.js';
import type { Song } from './song.js';

export interface Entry {
  name: string;
  move: Move;
  /** A preset defined it, and left the choice of moves to the music. */
  isCustom: boolean;
}

export interface Repertoire {
  /** What ordinary phrases are filled with. */
  phrases: Entry[];
  forCue(kind: Move['cue']): Entry[];
}

export function gatherRepertoire({ moves, styles, customMoves }: DanceSettings): Repertoire {
  const all = Object.entries({ ...libraryMoves(), ...customMoves }).map(([name, move]) => ({
    name,
    move,
    isCustom: Object.hasOwn(customMoves, name) && moves.length === 0,
  }));
  const inStyle = (move: Move): boolean =>
    styles.length === 0 || move.styles.length === 0 || move.styles.some((style) => styles.includes(style));
  const chosen = all.filter(({ name, move }) => (moves.length > 0 ? moves.includes(name) : inStyle(move)));
  const ordinary = chosen.filter(({ move }) => !move.cue);
  return {
    phrases: ordinary.length > 0 ? ordinary : chosen,
    forCue: (kind) => (kind === 'silence' ? all : chosen).filter(({ move }) => move.cue === kind),
  };
}

/** A bell: 1 at `centre`, and about a third at `width` from it. */
export const near = (value: number, centre: number, width: number): number =>
  Math.exp(-(((value - centre) / width) ** 2));

/** How well each style suits a stretch, by its tempo, fullness, drums and metre. */
export function styleFits(song: Song, { startBeat, endBeat }: Stretch): Record<Style, number> {
  const bpm = song.bpm(startBeat, endBeat);
  const drive = song.drive(startBeat, endBeat);
  const beaten = smoothstep(0.2, 0.5, song.pulse(startBeat, endBeat));
  const kicks = song.kicksPerBeat(startBeat, endBeat);
  const punch = smoothstep(0, 0.7, kicks);
  const heavy = smoothstep(0.35, 0.8, kicks) * smoothstep(120, 160, bpm);
  const lively = beaten * (song.triple ? 0.12 : 1) * (0.15 + 0.85 * smoothstep(0.2, 0.7, drive));
  return {
    groove: beaten * (song.triple ? 0.3 : 0.8 - 0.6 * heavy),
    disco: lively * (0.3 + 0.9 * punch) * (0.1 + near(bpm, 120, 18)) * (1 - 0.6 * heavy),
    'hip-hop': lively * (0.1 + punch) * (0.3 + near(bpm, 95, 20) + 0.4 * near(bpm, 150, 15)) * (1 - 0.6 * heavy),
    rock: lively * (0.1 + punch) * (0.12 + 2 * heavy),
    'slow-sway':
      0.02 + 1.5 * smoothstep(0.65, 0.25, drive) + 0.6 * smoothstep(95, 65, bpm) * (1.2 - punch) + 1 - beaten,
    waltz: song.triple ? 3 * beaten : 0,
  };
}

export function pickWeighted<Item>(items: readonly Item[], weightOf: (item: Item) => number, random: Random): Item {
  const weights = items.map(weightOf);
  let left = random.next() * weights.reduce((sum, weight) => sum + weight, 0);
  let index = 0;
  for (; index < items.length - 1 && left > weights[index]; index++) left -= weights[index];
  return items[index];
}

export function pickStyle(fits: Record<Style, number>, { styles }: DanceSettings, random: Random): Style {
  return pickWeighted(styles.length > 0 ? styles : STYLES, (style) => fits[style] ** 2 + 1e-6, random);
}
