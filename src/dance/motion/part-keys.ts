import { hash, smoothNoise } from '../../maths/random.js';
import { clamp, lerp } from '../../maths/scalar.js';
import { ARM } from '../body/arm.js';
import { SIDES } from '../body/kinematics.js';
import type { Part } from '../choreography/crew.js';
import { beatOfCount } from '../choreography/slot.js';
import type { Song } from '../choreography/song.js';
import { type CycleTrack, cycleOf } from './cycle.js';
import { type Flourish, flourishesOf } from './flourishes.js';
import { footKeys } from './foot-keys.js';
import type { FootKey } from './footwork.js';
import { type Moment, momentsOf } from './moments.js';
import { type Feel, type Key, LONGEST_TRAVEL_SECONDS } from './track.js';

/** A part laid out in seconds, at the size that the music asks for. */
export interface PartKeys {
  hips: Key[];
  chest: Key[];
  head: Key[];
  /** How far the knees give. */
  bounce: Key[];
  arms: Key[][];
  feet: FootKey[][];
  flourishes: Flourish[];
}

/** How large to dance between two beats: 1 is the move as it is written. */
export type Sizing = (fromBeat: number, toBeat: number) => number;

/** The share of a count that a journey takes. */
const TRAVEL_SHARE = { springy: 0.94, touch: 1, sharp: 0.62, smooth: 1, passing: 1 };
/** Overlap: each part of the body arrives a little after the one that carries it. */
const LAG_SECONDS = { hips: -0.025, chest: -0.01, head: 0.03, arms: 0 };
/** Under every move the torso leans from side to side once in four counts, by this many radians. */
const LEAN = 0.06;
/** Only the bounce grows further: a pose that did would no longer be the pose. */
const LARGEST_POSE = 1.1;
/** In half time a journey takes no longer than this, and the pose is held for the rest: big, but never slow motion. */
const LONGEST_HALF_TIME_SECONDS = 0.56;

const bounceTrack = (depths: number[]): CycleTrack => ({
  keys: depths.map((depth) => ({ values: [depth], contact: false })),
  mean: [0],
});
const BOUNCE = bounceTrack([1, 0]);
/** The beat between the counts still gets a nod. */
const HALF_TIME_BOUNCE = bounceTrack([1.1, 0.2, 0.3, 0.05]);

export function keysOf(
  part: Part,
  { clock, pulse }: Pick<Song, 'clock' | 'pulse'>,
  sizing: Sizing,
  seed: number,
): PartKeys {
  const { move } = part;
  const cycle = cycleOf(move, part.mirrored);
  const partSize = Math.min(LARGEST_POSE, sizing(part.startBeat, part.endBeat));
  const sizeAt = (count: number): number => sizing(beatOfCount(part, count) - 2, beatOfCount(part, count) + 1);
  const longestSeconds = part.pace === 2 && move.feel !== 'smooth' ? LONGEST_HALF_TIME_SECONDS : LONGEST_TRAVEL_SECONDS;
  const keyFor = (moment: Moment, values: number[], feel: Feel, lagSeconds: number): Key => ({
    seconds: moment.seconds + lagSeconds,
    values,
    feel,
    travelSeconds: Math.min(moment.gapSeconds * TRAVEL_SHARE[feel], longestSeconds),
  });

  const bodyKeys = (track: CycleTrack, name: keyof typeof LAG_SECONDS, stream: number): Key[] =>
    momentsOf(part, track, cycle.counts, clock).map((moment) => {
      const { values, contact } = moment.key;
      const varied =
        Math.min(LARGEST_POSE, sizeAt(moment.count)) *
        (1 + 0.08 * smoothNoise(hash(seed, stream), 0.7 * moment.seconds));
      const size = contact ? 1 : name === 'arms' ? lerp(varied, 1, 0.3) : varied;
      const sized = values.map((value, channel) =>
        name === 'arms' && channel >= ARM.index ? value : lerp(track.mean[channel], value, size),
      );
      if (name === 'chest' && !move.cue) sized[2] += LEAN * varied * Math.sin((Math.PI / 2) * (moment.count - 0.5));
      const feel = move.feel === 'smooth' && track.keys.length > cycle.counts ? 'passing' : move.feel;
      const lagSeconds = feel === 'sharp' ? -0.12 * moment.gapSeconds : LAG_SECONDS[name];
      return keyFor(moment, sized, contact && feel !== 'sharp' ? 'touch' : feel, lagSeconds);
    });

  const isHalfTime = part.pace === 2;
  const bounceMoments = momentsOf({ ...part, canonCounts: 0 }, isHalfTime ? HALF_TIME_BOUNCE : BOUNCE, 1, clock, 0.1);
  const bounce = bounceMoments.map((moment) => {
    const beat = beatOfCount(part, moment.count);
    const depth = 0.01 * move.bounce * sizeAt(moment.count) * clamp(2.5 * pulse(beat - 1, beat + 1) - 0.5);
    const gapSeconds = moment.opens ? moment.gapSeconds / (isHalfTime ? 4 : 2) : moment.gapSeconds;
    return keyFor({ ...moment, gapSeconds }, [depth * moment.key.values[0]], 'passing', -0.01);
  });
  return {
    hips: bodyKeys(cycle.hips, 'hips', 0),
    chest: bodyKeys(cycle.chest, 'chest', 1),
    head: bodyKeys(cycle.head, 'head', 2),
    bounce,
    arms: SIDES.map((side) => bodyKeys(cycle.arms[side], 'arms', 3 + side)),
    feet: SIDES.map((side) => footKeys(part, cycle, side, clock, partSize)),
    flourishes: flourishesOf(part, cycle, clock, partSize),
  };
}
