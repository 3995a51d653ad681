import { Vector3 } from 'three';
import { type BodyNode, best, forkOf } from './body.js';
import type { BoneMap } from './rig.js';

/** How much of a limb, measured from the middle of the body, lies beyond each of its three joints. */
const BEYOND = { arm: [0.79, 0.48, 0.21], leg: [0.91, 0.55, 0.19] };
/** Two branches are a pair if neither has this many times the other's length or surface. */
const LIKENESS = { length: 1.2, area: 2.5 };
/** Bounds on the search, far above any body's. */
const MOST_BRANCHES = 24;
const MOST_JOINTS = 24;

interface Limb {
  /** From its first node to its furthest. */
  path: number[];
  /** Where its surface ends. */
  tip: Vector3;
  length: number;
  area: number;
}

function limbsOf(nodes: readonly BodyNode[]): (Limb | undefined)[] {
  const limbs: (Limb | undefined)[] = [];
  for (let node = nodes.length - 1; node >= 0; node--) {
    const { children, position, centre, branchArea: area } = nodes[node];
    if (area === 0) continue;
    const tip = position.clone().lerp(centre, 2);
    const longer = children.flatMap((child) => {
      const next = limbs[child];
      return next ? [{ ...next, area, length: next.length + position.distanceTo(nodes[child].position) }] : [];
    });
    const limb = best(longer, ({ length }) => length) ?? { path: [], tip, length: position.distanceTo(tip), area };
    limbs[node] = { ...limb, path: [node, ...limb.path].slice(0, MOST_JOINTS) };
  }
  return limbs;
}

const alike = (one: number, other: number, most: number): boolean => one < other * most && other < one * most;
const middleOf = (one: Vector3, other: Vector3): Vector3 => one.clone().lerp(other, 0.5);

/** Pairs of like branches, the largest first. */
function pairsOf(nodes: readonly BodyNode[]): [Limb, Limb][] {
  const limbs = limbsOf(nodes);
  const pairs = nodes.flatMap(({ children, position }) => {
    const branches = children.flatMap((child) => ((limbs[child]?.path.length ?? 0) >= 2 ? [limbs[child] as Limb] : []));
    const largest = branches.sort((a, b) => b.area - a.area).slice(0, MOST_BRANCHES);
    return largest.flatMap((one, at) =>
      largest.slice(at + 1).flatMap((other): [Limb, Limb][] => {
        const mirrored = alike(one.tip.distanceTo(position), other.tip.distanceTo(position), LIKENESS.length);
        const even = Math.abs(one.path.length - other.path.length) <= 1 && alike(one.area, other.area, LIKENESS.area);
        return mirrored && even && alike(one.length, other.length, LIKENESS.length) ? [[one, other]] : [];
      }),
    );
  });
  const size = ([one, other]: Limb[]): number => one.length * Math.sqrt(Math.min(one.area, other.area));
  return pairs.sort((a, b) => size(b) - size(a)).slice(0, MOST_BRANCHES);
}

/** The three nodes of a limb that best fit a person's, and the one after them. */
function jointsOf(nodes: readonly BodyNode[], { path, tip }: Limb, middle: Vector3, wanted: number[]): number[] {
  const points = [middle, ...path.map((node) => nodes[node].position), tip];
  const beyond = points.map(() => 0);
  for (let at = points.length - 2; at >= 0; at--) beyond[at] = beyond[at + 1] + points[at].distanceTo(points[at + 1]);
  const places = [...path.keys()];
  const after = (at: number): number[] => places.slice(at + 1);
  const choices = places.flatMap((a) => after(a).flatMap((b) => after(b).map((c) => [a, b, c])));
  const fit = (choice: number[]): number =>
    -Math.hypot(...choice.map((at, joint) => beyond[at + 1] / beyond[0] - wanted[joint]));
  const [a, b, c] = best(choices, fit) ?? [0, 1, 2];
  return [path[a], path[b], path[c], path[c + 1]];
}

/** Finds a body by its two largest pairs of limbs, whatever its bones are called and whichever way it lies. */
export function bonesByShape(nodes: readonly BodyNode[]): BoneMap {
  const [first, ...others] = pairsOf(nodes);
  const apart = (one: Limb, other: Limb): boolean =>
    ![one.path[0], other.path[0]].includes(forkOf(nodes, one.path[0], other.path[0]) ?? -1);
  const second = others.find((pair) => pair.every((one) => first.every((other) => apart(one, other))));
  if (!second) return {};
  const rootOf = ([one, other]: Limb[]): Vector3 =>
    middleOf(nodes[one.path[0]].position, nodes[other.path[0]].position);
  const tipOf = ([one, other]: Limb[]): Vector3 => middleOf(one.tip, other.tip);
  // Legs go on away from the other pair; arms go sideways, or hang towards it.
  const away = (pair: Limb[], other: Limb[]): number =>
    tipOf(pair)
      .sub(rootOf(pair))
      .dot(rootOf(pair).sub(rootOf(other)));
  const [legs, arms] = away(first, second) > away(second, first) ? [first, second] : [second, first];
  const legJoints = legs.map((leg) => jointsOf(nodes, leg, rootOf(legs), BEYOND.leg));
  const armJoints = arms.map((arm) => jointsOf(nodes, arm, rootOf(arms), BEYOND.arm));
  const up = rootOf(arms).sub(tipOf(legs)).normalize();
  // Feet point forwards. Without any, glTF's own front decides.
  const forward = new Vector3(0, 0, legs[0].length * 0.02);
  legJoints.forEach(([, knee, ankle = knee], side) => {
    forward.add(legs[side].tip).sub(nodes[ankle].position);
  });
  const left = up.clone().cross(forward);
  const found: Record<string, number | undefined> = {};
  for (const [joints, names] of [
    [legJoints, ['UpperLeg', 'LowerLeg', 'Foot', 'Toes']],
    [armJoints, ['UpperArm', 'LowerArm', 'Hand']],
  ] as const) {
    joints.sort((a, b) => nodes[b[1]].position.dot(left) - nodes[a[1]].position.dot(left));
    for (const [at, name] of names.entries())
      [found[`left${name}`], found[`right${name}`]] = [joints[0][at], joints[1][at]];
  }
  return found;
}
