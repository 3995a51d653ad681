import type { Vector3 } from 'three';
import type { Side } from '../../../dance/body/kinematics.js';
import { JOINT } from '../../../dance/skeleton.js';
import { clamp, smoothstep } from '../../../maths/scalar.js';
import { boneOf, chain, rigid, WRIST } from './bones.js';
import { loft } from './loft.js';
import type { Swatch } from './outfit.js';
import type { Skin, Surface } from './surface.js';

const ZIP_TURN = 0.007;
const PLACKET_TURN = 0.02;
const CLOTH_SLACK = 1.35;

const torsoSkin = ({ y }: Vector3): Skin => chain(y, JOINT.hips, [JOINT.spine, 0.89, 1.05], [JOINT.chest, 1.05, 1.22]);

function jacket(plain: boolean): Surface {
  const zip = plain ? [PLACKET_TURN] : [ZIP_TURN, PLACKET_TURN];
  return loft({
    boxiness: 0.12,
    slack: CLOTH_SLACK,
    seams: [...zip.map((turn) => -turn).reverse(), ...zip, 0.5],
    rings: [
      { at: 0.884, width: 0.13, depth: 0.09, swatch: 'trim', shade: 0.5 },
      { at: 0.878, width: 0.178, depth: 0.124, edge: true },
      { at: 0.918, width: 0.176, depth: 0.123, swatch: 'jacket', shade: 0.7 },
      { at: 0.965, width: 0.19, depth: 0.143, edge: true },
      { at: 1.05, width: 0.185, depth: 0.148, edge: !plain },
      { at: 1.13, width: 0.18, depth: 0.146, swatch: 'stripe' },
      { at: 1.178, width: 0.182, depth: 0.141, swatch: 'trim' },
      { at: 1.2, width: 0.184, depth: 0.137, swatch: 'sleeves' },
      { at: 1.285, width: 0.2, depth: 0.114 },
      { at: 1.352, width: 0.192, depth: 0.074, edge: true },
      { at: 1.385, width: 0.07, depth: 0.05, shade: 0.6 },
    ],
    // The yoke dips to a chevron in front and behind.
    warp(point, turn, v) {
      const share = Math.min(clamp((v - 3) / 2), clamp((9 - v) / 2));
      point.y += share * (Math.abs(Math.sin(turn * 2 * Math.PI)) - 0.8) * 0.085;
    },
    pattern: (turn) =>
      Math.abs(turn) < zip[0] && !plain ? 'soles' : Math.abs(turn) < PLACKET_TURN ? 'trim' : undefined,
    skinAt: torsoSkin,
  });
}

/** It stands high enough to hide the neck, and lies lower in front, where the chin comes down. */
const COLLAR = loft({
  slack: CLOTH_SLACK,
  rings: [
    { at: 1.325, width: 0.112, depth: 0.104, swatch: 'jacket', shade: 0.8 },
    { at: 1.37, width: 0.128, depth: 0.118 },
    { at: 1.398, width: 0.11, depth: 0.102, swatch: 'trim' },
    { at: 1.4, width: 0.07, shade: 0.6 },
    { at: 1.47, width: 0.06, shade: 0.6 },
  ],
  warp(point) {
    point.y -= point.z * 0.24;
  },
  skinAt: ({ y }) => chain(y, JOINT.chest, [JOINT.head, 1.42, 1.46]),
});

/** Lies inside the trouser legs, and shows only when they part. */
const GUSSET = loft({
  slack: 2,
  rings: [
    { at: 0.752, width: 0, swatch: 'trousers', shade: 0.9 },
    { at: 0.775, width: 0.11, depth: 0.07, edge: true },
    { at: 0.9, width: 0.13, depth: 0.1, shade: 0.6 },
  ],
  skinAt: rigid(JOINT.hips),
});

export const torso = (plain: boolean): Surface[] => [COLLAR, jacket(plain), GUSSET];

/** The shoulder is a ball about its joint, so the arm turns any way without a gap or a pinch. */
export function sleeve(side: Side, distant: boolean): Surface {
  const band: Swatch = side ? 'right' : 'left';
  const edge = !distant;
  return loft({
    origin: [0, WRIST.y, 0],
    axis: [1, 0, 0],
    mirrored: side === 1,
    slack: CLOTH_SLACK,
    rings: [
      { at: 0.128, width: 0, swatch: 'sleeves', shade: 0.9 },
      { at: 0.149, width: 0.051, edge },
      { at: 0.2, width: 0.073, edge: true },
      { at: 0.33, width: 0.075, swatch: band },
      { at: 0.385, width: 0.072, swatch: 'sleeves' },
      { at: 0.425, width: 0.07, edge },
      { at: 0.45, width: 0.069, edge },
      { at: 0.47, width: 0.069, edge: true },
      { at: 0.49, width: 0.069, edge },
      { at: 0.515, width: 0.069, edge },
      { at: 0.555, width: 0.07, edge: true },
      { at: 0.635, width: 0.067 },
      { at: 0.676, width: 0.047, swatch: 'trim', shade: 0.8 },
      { at: 0.712, width: 0.044, edge },
      { at: 0.714, width: 0.015 },
    ],
    skinAt: ({ x }) => chain(x, boneOf(side, 'UpperArm'), [boneOf(side, 'LowerArm'), 0.385, 0.555]),
  });
}

export function trouserLeg(side: Side, distant: boolean): Surface {
  const stripe = [0.16, 0.225];
  const edge = !distant;
  return loft({
    origin: [0.1, 0, 0],
    mirrored: side === 1,
    slack: CLOTH_SLACK,
    seams: stripe,
    rings: [
      { at: 0.14, width: 0.047, swatch: 'trim', shade: 0.6 },
      { at: 0.215, width: 0.052, swatch: 'trousers', shade: 0.75 },
      { at: 0.262, width: 0.083, depth: 0.086 },
      { at: 0.36, width: 0.089, depth: 0.093, edge: true },
      { at: 0.408, width: 0.089, depth: 0.094, edge },
      { at: 0.436, width: 0.089, depth: 0.094, edge },
      { at: 0.46, width: 0.09, depth: 0.095, edge: true },
      { at: 0.484, width: 0.091, depth: 0.096, edge },
      { at: 0.512, width: 0.092, depth: 0.097, edge },
      { at: 0.56, width: 0.094, depth: 0.1, edge: true },
      { at: 0.73, width: 0.103, depth: 0.113, edge: true },
      { at: 0.82, width: 0.104, depth: 0.113, edge, shade: 0.92 },
      { at: 0.905, width: 0.085, depth: 0.085, shade: 0.5 },
    ],
    // The legs lean in and meet as the seat.
    warp(point) {
      point.x -= 0.045 * smoothstep(0.6, 0.97, point.y);
    },
    pattern: (turn, ring) => (ring > 0 && turn < stripe[1] ? (side ? 'right' : 'left') : undefined),
    skinAt: ({ y }) =>
      chain(y, boneOf(side, 'LowerLeg'), [boneOf(side, 'UpperLeg'), 0.36, 0.56], [JOINT.hips, 0.71, 0.92]),
  });
}
