import type { Vector3 } from 'three';
import { type BodyNode, best, lineOf } from './body.js';

const MOST_DIGITS = 6;
const MOST_NODES = 64;
/** A joint nearer the wrist than this share of the way to the fingertip is in the palm. */
const PALM_SHARE = 0.36;

export interface Finger {
  kind: 'thumb' | 'index' | 'others';
  /** The nodes that bend, from the knuckle on. */
  joints: number[];
}

/** Tells a hand's digits apart by their shape: the thumb strays furthest, and the index is next to it. */
export function fingersOf(nodes: readonly BodyNode[], members: number[], wrist: Vector3): Finger[] {
  const skinned = members.filter((node) => nodes[node].area > 0);
  if (skinned.length > MOST_NODES) return [];
  const lines = skinned.map((node) => lineOf(nodes, node).filter((each) => skinned.includes(each)));
  const tipped = lines.filter(([tip]) => !lines.some((line) => line.indexOf(tip) > 0));
  const digits = tipped
    .map((line) => line.filter((node) => !tipped.some((other) => other !== line && other.includes(node))).reverse())
    .filter((line) => line.length >= 2);
  if (digits.length < 2 || digits.length > MOST_DIGITS) return [];
  const tipOf = (digit: number[]): Vector3 => nodes[digit[digit.length - 1]].centre.clone().sub(wrist);
  const stray = (digit: number[]): number => digits.reduce((sum, other) => sum + tipOf(digit).angleTo(tipOf(other)), 0);
  const thumb = (digits.find(([root]) => /thumb/i.test(nodes[root].name)) ??
    best(digits, (digit) => stray(digit) / tipOf(digit).length())) as number[];
  const fingers = digits.filter((digit) => digit !== thumb);
  const index = fingers.length > 1 && best(fingers, (digit) => -tipOf(digit).angleTo(tipOf(thumb)));
  return digits.map((digit) => {
    if (digit === thumb) return { kind: 'thumb', joints: digit.slice(digit.length > 2 ? 1 : 0, 3) };
    const beyondPalm = digit.filter(
      (node) => nodes[node].position.distanceTo(wrist) > PALM_SHARE * tipOf(digit).length(),
    );
    return { kind: digit === index ? 'index' : 'others', joints: beyondPalm.slice(0, 3) };
  });
}
