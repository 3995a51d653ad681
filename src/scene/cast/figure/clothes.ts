import type { Vector3 } from 'three';
import type { Side } from '../../../dance/body/kinematics.js';
import { JOINT } from '../../../dance/skeleton.js';
import { clamp, lerp } from '../../../maths/scalar.js';
import { boneOf, chain, rigid, WRIST } from './bones.js';
import { loft } from './loft.js';
import type { Swatch } from './outfit.js';
import type { Skin, Surface } from './surface.js';

const ZIP_TURN = 0.008;
const PLACKET_TURN = 0.021;

const torsoSkin = ({ y }: Vector3): Skin => chain(y, JOINT.hips, [JOINT.spine, 0.91, 1.04], [JOINT.chest, 1.04, 1.22]);

const JACKET = loft({
  boxiness: 0.16,
  seams: [-0.25, -PLACKET_TURN, -ZIP_TURN, ZIP_TURN, PLACKET_TURN, 0.25],
  rings: [
    { at: 0.895, width: 0.14, depth: 0.1, swatch: 'trim', shade: 0.5 },
    { at: 0.893, width: 0.172, depth: 0.12, edge: true },
    { at: 0.935, width: 0.17, depth: 0.12, swatch: 'jacket', shade: 0.74 },
    { at: 0.965, width: 0.182, depth: 0.134, edge: true },
    { at: 1.04, width: 0.18, depth: 0.138, edge: true },
    { at: 1.125, width: 0.18, depth: 0.138, swatch: 'trim' },
    { at: 1.147, width: 0.181, depth: 0.137, swatch: 'sleeves' },
    { at: 1.19, width: 0.185, depth: 0.134, swatch: 'trim' },
    { at: 1.212, width: 0.187, depth: 0.131, swatch: 'jacket' },
    { at: 1.29, width: 0.192, depth: 0.112 },
    { at: 1.345, width: 0.168, depth: 0.082, shade: 0.9 },
    { at: 1.372, width: 0.07, depth: 0.05, shade: 0.6 },
  ],
  // The chest band dips to a chevron in front and behind.
  warp(point, turn, v) {
    const share = Math.min(clamp((v - 3) / 2), clamp(10 - v, 0, 2) / 2);
    point.y += share * (Math.abs(Math.sin(turn * 2 * Math.PI)) - 0.75) * 0.075;
  },
  pattern: (turn) => (Math.abs(turn) < ZIP_TURN ? 'soles' : Math.abs(turn) < PLACKET_TURN ? 'trim' : undefined),
  skinAt: torsoSkin,
});

const COLLAR = loft({
  rings: [
    { at: 1.325, width: 0.108, depth: 0.104, swatch: 'trim' },
    { at: 1.365, width: 0.122, depth: 0.114 },
    { at: 1.392, width: 0.112, depth: 0.104 },
    { at: 1.385, width: 0.05, shade: 0.5 },
  ],
  warp(point) {
    point.y -= point.z * 0.22;
  },
  skinAt: rigid(JOINT.chest),
});

const NECK = loft({
  rings: [
    { at: 1.35, width: 0.066, swatch: 'trim', shade: 0.6 },
    { at: 1.46, width: 0.066, shade: 0.6 },
  ],
  skinAt: ({ y }) => chain(y, JOINT.chest, [JOINT.head, 1.35, 1.46]),
});

const SEAT = loft({
  boxiness: 0.12,
  rings: [
    { at: 0.745, width: 0, swatch: 'trousers', shade: 0.7 },
    { at: 0.775, width: 0.1, depth: 0.078 },
    { at: 0.85, width: 0.16, depth: 0.11, edge: true },
    { at: 0.91, width: 0.158, depth: 0.108, shade: 0.55 },
  ],
  skinAt: rigid(JOINT.hips),
});

export const TORSO: readonly Surface[] = [COLLAR, JACKET, NECK, SEAT];

/** The shoulder is a ball about its joint, so the arm turns any way without a gap or a pinch. */
export function sleeve(side: Side): Surface {
  const band: Swatch = side ? 'right' : 'left';
  return loft({
    origin: [0, WRIST.y, 0],
    axis: [1, 0, 0],
    mirrored: side === 1,
    rings: [
      { at: 0.132, width: 0, swatch: 'sleeves', shade: 0.85 },
      { at: 0.152, width: 0.049 },
      { at: 0.2, width: 0.07 },
      { at: 0.3, width: 0.071, swatch: band },
      { at: 0.345, width: 0.069, swatch: 'sleeves' },
      { at: 0.4, width: 0.066, edge: true },
      { at: 0.447, width: 0.064, edge: true },
      { at: 0.47, width: 0.064, edge: true },
      { at: 0.493, width: 0.064, edge: true },
      { at: 0.54, width: 0.065, edge: true },
      { at: 0.635, width: 0.063 },
      { at: 0.672, width: 0.046, swatch: 'trim', shade: 0.8 },
      { at: 0.708, width: 0.044, edge: true },
      { at: 0.712, width: 0.02 },
    ],
    skinAt: ({ x }) => chain(x, boneOf(side, 'UpperArm'), [boneOf(side, 'LowerArm'), 0.4, 0.54]),
  });
}

export function trouserLeg(side: Side): Surface {
  const stripe = [0.218, 0.282];
  return loft({
    origin: [0.1, 0, 0],
    mirrored: side === 1,
    seams: [-0.25, 0, ...stripe],
    rings: [
      { at: 0.13, width: 0.044, swatch: 'trim', shade: 0.6 },
      { at: 0.225, width: 0.05, swatch: 'trousers', shade: 0.8 },
      { at: 0.262, width: 0.072 },
      { at: 0.37, width: 0.079, edge: true },
      { at: 0.43, width: 0.08, edge: true },
      { at: 0.46, width: 0.081, edge: true },
      { at: 0.49, width: 0.082, edge: true },
      { at: 0.55, width: 0.085, depth: 0.087, edge: true },
      { at: 0.72, width: 0.093, depth: 0.102, edge: true },
      { at: 0.82, width: 0.087, depth: 0.106, edge: true },
      { at: 0.91, width: 0.062, depth: 0.088, shade: 0.6 },
    ],
    warp(point, _, v) {
      point.x -= lerp(0, 0.014, clamp(v - 8, 0, 2) / 2);
    },
    pattern: (turn, ring) => (ring > 0 && turn > stripe[0] && turn < stripe[1] ? (side ? 'right' : 'left') : undefined),
    skinAt: ({ y }) =>
      chain(y, boneOf(side, 'LowerLeg'), [boneOf(side, 'UpperLeg'), 0.37, 0.55], [JOINT.hips, 0.74, 0.92]),
  });
}
