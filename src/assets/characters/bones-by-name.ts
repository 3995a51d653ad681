import type { BoneRole } from '../../show/settings/cast.js';
import { type BodyNode, best } from './body.js';
import type { BoneMap } from './rig.js';

/**
 * What each part is called, the surest word first. Parts are claimed in this order, which settles the words that
 * rigs disagree on: "leg" is the shin unless there is a knee, "shoulder" the collarbone unless there is no other arm.
 */
const LIMB_WORDS = {
  LowerArm: 'lowerarm forearm forearmbend armlower loarm lowarm elbow arm2',
  UpperArm: 'upperarm uparm armupper shldrbend shldr arm arm1 bicep shoulder',
  Hand: 'wrist hand',
  Shoulder: 'clavicle collar collarbone shoulder',
  LowerLeg: 'lowerleg leglower loleg lowleg calf shin knee leg2 leg',
  UpperLeg: 'upperleg legupper upleg thigh thighbend leg1 leg hip',
  Foot: 'ankle foot',
  Toes: 'toebase toes toe ball toe0 foot',
};
const TRUNK_WORDS = { head: 'head', neck: 'neck neck1 necklower', hips: 'hips hip pelvis' };
/** Rigify numbers one chain from the hips to the head, and gives the plain names to its controls. */
const RIGIFY_WORDS = { head: 'spine6', neck: 'spine4', chest: 'spine2', spine: 'spine1', hips: 'spine' };

const FILLER = /^(mixamorig|def|deform|bip|biped|valve|cc|j|c|b|bn|bone|jnt|joint|bind|sk|armature)$/;
const SIDE_WORDS: Record<string, string> = { left: 'left', l: 'left', right: 'right', r: 'right' };

function wordsOf(name: string): string[] {
  // Namespaces, and the serial numbers that Sketchfab and 3ds Max add.
  const bare = name.replace(/^.*[:|]/, '').replace(/^(bip|mixamorig)\d+/i, '');
  return (bare.match(/[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+/g) ?? []).map((word) =>
    word.toLowerCase().replace(/^0+(?=\d)/, ''),
  );
}

/** Each node's name without its side, its rig's prefix or punctuation, after its side: "left upperarm". */
function labelsOf(nodes: readonly BodyNode[]): string[] {
  const words = nodes.map(({ name }) => wordsOf(name.slice(0, 200)));
  const counts = new Map<string, number>();
  for (const [first] of words) counts.set(first, (counts.get(first) ?? 0) + 1);
  return words.map((list) => {
    const side = list.find((word) => Object.hasOwn(SIDE_WORDS, word));
    const own = (counts.get(list[0]) ?? 0) > nodes.length * 0.55 ? list.slice(/^\d/.test(list[1] ?? '') ? 2 : 1) : list;
    const rest = own.filter((word) => word !== side && !FILLER.test(word)).join('');
    return `${side ? SIDE_WORDS[side] : ''} ${rest.replace(/^base/, '')}`;
  });
}

/** The bones that Mixamo, Unreal, Rigify, VRoid, Biped and their like name. */
export function bonesByName(nodes: readonly BodyNode[]): BoneMap {
  const labels = labelsOf(nodes);
  const found: BoneMap = {};
  // A skinned mesh may well be called "Head", but it moves nothing and nor does its parent.
  const isBare = !nodes.some(({ area, parent }) => area > 0 && parent >= 0);
  const isBone = ({ branchArea, parent }: BodyNode): boolean => isBare || branchArea > 0 || nodes[parent]?.area > 0;
  const claim = (role: string, side: string, words: string): void => {
    const free = [...nodes.keys()].filter((node) => isBone(nodes[node]) && !Object.values(found).includes(node));
    // A word with a number after it is second best: "upperarm1", or "hips_01" with a serial number.
    for (const word of words.split(' ')) {
      for (const ending of ['', '\\d+']) {
        const pattern = new RegExp(`^${side} ${word}${ending}$`);
        const matches = free.filter((node) => pattern.test(labels[node]));
        found[role as BoneRole] ??= best(
          matches,
          (node) => Math.sign(nodes[node].area) + Math.sign(nodes[node].branchArea),
        );
      }
    }
  };
  const isRigify = nodes.some(({ name }) => /spine\.?006$/.test(name));
  for (const [role, words] of Object.entries(isRigify ? RIGIFY_WORDS : TRUNK_WORDS)) claim(role, '', words);
  for (const side of ['left', 'right']) {
    for (const [limb, words] of Object.entries(LIMB_WORDS)) claim(side + limb, side, words);
  }
  return found;
}
