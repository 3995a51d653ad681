import { createPose, JOINT } from '../../src/dance/skeleton.js';
import { FPS, heightOf, mean, type Recording, speedOf } from './measures.js';
import type { Bar } from './rhythm.js';

const STANDING = createPose().positions.map(({ y }) => y);
const ANKLES = [JOINT.leftFoot, JOINT.rightFoot];
const CONTACT_METRES = 0.01;
const SKATING_SPEED = 0.1;

export interface Footing {
  /** The share of contact frames in which the foot moves along the floor, declared slides aside. */
  skating: number;
  skatingFrames: number[];
  /** The share of frames with a foot in contact. */
  grounded: number;
  /** The furthest that an ankle or a toe goes below its standing height. */
  depth: number;
  /** When a foot that had wholly left the floor came down. */
  stepSeconds: number[];
}

export function footing(recording: Recording): Footing {
  const slides = recording.moves.filter(({ slide }) => slide);
  const skatingFrames: number[] = [];
  const stepSeconds: number[] = [];
  const hasLeft = [false, false];
  let [contacts, grounded, depth] = [0, 0, 0];
  for (let frame = 0; frame < recording.frameCount; frame++) {
    const slide = slides.some(({ start, end }) => frame / FPS >= start && frame / FPS <= end);
    const touching = ANKLES.filter((ankle, side) => {
      const heights = [ankle, ankle + 1].map((joint) => heightOf(recording, frame, joint) - STANDING[joint]);
      depth = Math.max(depth, -Math.min(...heights));
      hasLeft[side] ||= Math.min(...heights) > CONTACT_METRES;
      if (!heights.every((height) => Math.abs(height) <= CONTACT_METRES)) return false;
      if (hasLeft[side]) stepSeconds.push(frame / FPS);
      hasLeft[side] = false;
      const speed = Math.min(speedOf(recording, frame, ankle, 0), speedOf(recording, frame, ankle + 1, 0));
      if (!slide) contacts++;
      if (!slide && speed > SKATING_SPEED) skatingFrames.push(frame);
      return true;
    });
    if (touching.length > 0) grounded++;
  }
  const skating = skatingFrames.length / Math.max(1, contacts);
  return { skating, skatingFrames, grounded: grounded / recording.frameCount, depth, stepSeconds };
}

/** Steps per bar in the louder half of the bars. */
export function stepsPerBar({ stepSeconds }: Footing, bars: readonly Bar[]): number {
  const louder = bars.toSorted((a, b) => b.loudness - a.loudness).slice(0, Math.ceil(bars.length / 2));
  return mean(louder.map(({ start, end }) => stepSeconds.filter((at) => at >= start && at < end).length));
}
