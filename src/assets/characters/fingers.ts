import type { Vector3 } from 'three';
import { type BodyNode, lineOf } from './body.js';

const MOST_DIGITS = 6;
const THUMB_RADIANS = 0.33;
const MOST_NODES = 64;
/** A joint nearer the wrist than this share of the way to the fingertip is in the palm. */
const PALM_SHARE = 0.36;

export interface Finger {
  kind: 'thumb' | 'index' | 'others';
  /** The nodes that bend, from the knuckle on. */
  joints: number[];
}

/** Tells an upright figure's digits apart by name, or else from the front: the thumb, if one stands apart, then the index. */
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
  const [front, second] = digits.sort((a, b) => tipOf(b).normalize().z - tipOf(a).normalize().z);
  const named = (pattern: RegExp): number[] | undefined => digits.find(([root]) => pattern.test(nodes[root].name));
  const thumb = named(/thumb/i) ?? (tipOf(front).angleTo(tipOf(second)) > THUMB_RADIANS ? front : undefined);
  const fingers = digits.filter((digit) => digit !== thumb);
  const index = fingers.length > 1 && (named(/index/i) ?? fingers[0]);
  return digits.map((digit) => {
    if (digit === thumb) return { kind: 'thumb', joints: digit.slice(digit.length > 2 ? 1 : 0, 3) };
    const beyondPalm = digit.filter(
      (node) => nodes[node].position.distanceTo(wrist) > PALM_SHARE * tipOf(digit).length(),
    );
    return { kind: digit === index ? 'index' : 'others', joints: beyondPalm.slice(0, 3) };
  });
}
