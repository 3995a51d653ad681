import type { Vector3 } from 'three';
import { InputError } from '../../errors.js';
import { lerp } from '../../maths/scalar.js';
import type { BoneRole, CharacterChoice } from '../../show/settings/cast.js';
import { type BodyNode, best, forkOf, lineOf } from './body.js';
import { bonesByName } from './bones-by-name.js';
import { bonesByShape } from './bones-by-shape.js';
import type { BoneMap } from './rig.js';

const SIDES = ['left', 'right'] as const;
/** As a share of the way from the hips to the shoulders. */
const LOWEST_SPINE = 0.12;
const NEEDED = SIDES.flatMap((side) =>
  (['UpperArm', 'LowerArm', 'UpperLeg', 'LowerLeg'] as const).map((limb) => `${side}${limb}` as const),
);

const withoutGaps = (map: BoneMap): BoneMap =>
  Object.fromEntries(Object.entries(map).filter(([, node]) => node !== undefined));
const lacking = (map: BoneMap): BoneRole[] => NEEDED.filter((role) => map[role] === undefined);

/** From the hips to the shoulders. */
function upOf(nodes: readonly BodyNode[], found: BoneMap): Vector3 {
  const at = (role: BoneRole): Vector3 => nodes[found[role] as number].position;
  return at('leftUpperArm').clone().add(at('rightUpperArm')).sub(at('leftUpperLeg')).sub(at('rightUpperLeg'));
}

/** The node above the shoulders that carries the most surface. A neck carries more, but little of it is its own. */
function headOf(nodes: readonly BodyNode[], found: BoneMap): number | undefined {
  const limbs = [found.leftUpperArm, found.rightUpperArm, found.leftUpperLeg, found.rightUpperLeg] as number[];
  const [up, leftArm] = [upOf(nodes, found), nodes[limbs[0]].position];
  const trunk = new Set(limbs.flatMap((limb) => lineOf(nodes, limb).slice(1)));
  const candidates = [...nodes.keys()].filter((node) => {
    const branch = lineOf(nodes, node).filter((each) => !trunk.has(each));
    const above = nodes[node].area > 0 && nodes[node].centre.dot(up) > leftArm.dot(up);
    return above && branch.length > 0 && branch.length <= 4 && !branch.some((each) => limbs.includes(each));
  });
  return best(candidates, (node) => Math.min(nodes[node].area * 4, nodes[node].branchArea));
}

/** A rig whose neck carries its head nods with that bone. */
function withHead(nodes: readonly BodyNode[], found: BoneMap): BoneMap {
  const head = found.head ?? headOf(nodes, found);
  return withoutGaps({ ...found, head, neck: found.neck === head ? undefined : found.neck });
}

/** Fills in the trunk and the collarbones from how the limbs and the head hang together. */
function withTrunk(nodes: readonly BodyNode[], found: BoneMap): BoneMap {
  const legFork = forkOf(nodes, found.leftUpperLeg, found.rightUpperLeg);
  const armFork = forkOf(nodes, found.leftUpperArm, found.rightUpperArm);
  const hips = found.hips ?? legFork;
  const below = new Set([...lineOf(nodes, legFork), ...lineOf(nodes, hips)]);
  const chain = lineOf(nodes, found.head === undefined ? armFork : nodes[found.head].parent).filter(
    (node) => !below.has(node),
  );
  const neck = found.neck ?? chain.findLast((node) => !lineOf(nodes, armFork).includes(node));
  const level = (node = -1): number => nodes[node].position.dot(upOf(nodes, found));
  // A bone down between the hips belongs to the pelvis, whichever branch it is on.
  const waist = lerp(level(found.leftUpperLeg), level(found.leftUpperArm), LOWEST_SPINE);
  const back = chain
    .slice(chain.indexOf(neck ?? -1) + 1)
    .filter((node) => level(node) > waist)
    .reverse();
  const guessed: BoneMap = { hips, neck, spine: back.length > 1 ? back[0] : undefined, chest: back[back.length >> 1] };
  for (const side of SIDES) {
    const { parent } = nodes[found[`${side}UpperArm`] as number];
    if (parent >= 0 && parent !== armFork) guessed[`${side}Shoulder`] = parent;
  }
  const taken = Object.values(found);
  return {
    ...Object.fromEntries(Object.entries(withoutGaps(guessed)).filter(([, node]) => !taken.includes(node))),
    ...found,
  };
}

function chosenBones(nodes: readonly BodyNode[], names: CharacterChoice['bones'], source: string): BoneMap {
  return Object.fromEntries(
    Object.entries(names).map(([role, name]) => {
      const matches = [...nodes.keys()].filter((node) => nodes[node].name === name);
      if (matches.length > 0) return [role, matches.find((node) => nodes[node].branchArea > 0) ?? matches[0]];
      throw new InputError(
        `${source} has no bone called ${JSON.stringify(name)}. Correct cast.characters[].bones.${role}.`,
      );
    }),
  );
}

/** The preset's choices come first, then the file's own map, then names, then shape. */
export function findBones(
  nodes: readonly BodyNode[],
  declared: BoneMap | undefined,
  names: CharacterChoice['bones'],
  source: string,
): BoneMap {
  const chosen = chosenBones(nodes, names, source);
  const taken = Object.values(chosen);
  const maps: BoneMap[] = [];
  for (const find of [(): BoneMap => declared ?? {}, bonesByName, bonesByShape]) {
    const free = Object.entries(withoutGaps(find(nodes))).filter(([, node]) => !taken.includes(node));
    const map = { ...Object.fromEntries(free), ...chosen };
    if (lacking(map).length === 0) return withTrunk(nodes, withHead(nodes, map));
    maps.push(map);
  }
  const [missing] = maps.map(lacking).sort((a, b) => a.length - b.length);
  if (missing.length === NEEDED.length && nodes.filter(({ area }) => area > 0).length < NEEDED.length) {
    throw new InputError(`${source} has no humanoid skeleton. Rig it (Mixamo does that), or show it with --mesh.`);
  }
  throw new InputError(
    `${source} has no bone that looks like ${missing.length === NEEDED.length ? 'a limb' : missing.join(', ')}. It needs two arms and two legs; name their bones in cast.characters[].bones.`,
  );
}
