import { hash, streamSeed } from '../maths/random.js';
import { stretchIndexAt } from '../maths/scalar.js';
import { arrangeCrew } from './choreography/crew.js';
import type { Slot } from './choreography/slot.js';
import type { Song } from './choreography/song.js';
import type { Dance, DancedMove } from './dance.js';
import { hasSlide } from './motion/move-traits.js';
import { keysOf } from './motion/part-keys.js';
import { INFLUENCE_SECONDS, joinParts } from './motion/passage.js';
import { perform } from './motion/perform.js';
import { rememberRecent } from './motion/recent.js';
import { sizingOf } from './motion/size.js';
import { syncopations } from './motion/syncopation.js';
import type { DanceSettings } from './settings.js';

/** The slots that fall within the song, in seconds, with repeats of a move joined. */
function listMoves(slots: readonly Slot[], { clock, score }: Song): DancedMove[] {
  const moves: DancedMove[] = [];
  for (const { name, move, startBeat, endBeat } of slots) {
    const start = Math.max(0, clock.secondsAt(startBeat));
    const end = Math.min(score.durationSeconds, clock.secondsAt(endBeat));
    if (end <= start) continue;
    if (moves.at(-1)?.name === name) moves[moves.length - 1].end = end;
    else moves.push({ start, end, name, ...(hasSlide(move) && { slide: true }) });
  }
  return moves;
}

/** Dances a list of slots. A slot's motion is worked out only when a time in it is asked for. */
export function danceSlots(slots: readonly Slot[], song: Song, crew: DanceSettings['crew'], seed: number): Dance {
  const { secondsAt } = song.clock;
  const slotAt = (seconds: number): number => stretchIndexAt(slots, ({ startBeat }) => secondsAt(startBeat), seconds);
  const partOf = arrangeCrew(slots, song, crew, seed);
  const dancers = Array.from({ length: crew.size }, (_, dancer) => {
    const ownSeed = hash(streamSeed(seed, 'dancer'), dancer);
    const keys = rememberRecent(12, (index) => {
      const part = partOf(dancer, index);
      return keysOf(part, song, sizingOf(part, song), ownSeed);
    });
    return rememberRecent(3, (index) => {
      const [start, end] = [secondsAt(slots[index].startBeat), secondsAt(slots[index].endBeat)];
      const first = slotAt(start - INFLUENCE_SECONDS);
      const nearby = slots.slice(first, slotAt(end + INFLUENCE_SECONDS) + 1);
      const parts = nearby.map((_, offset) => keys(first + offset));
      const hits = nearby.flatMap((slot) => syncopations(slot, song));
      return { passage: joinParts(parts, hits, start, end), spot: partOf(dancer, index).from, ownSeed };
    });
  });
  return {
    dancerCount: crew.size,
    moves: listMoves(slots, song),
    poseAt(dancer, seconds, pose) {
      const { passage, spot, ownSeed } = dancers[dancer](slotAt(seconds));
      return perform(pose, passage, seconds, spot, ownSeed);
    },
  };
}
