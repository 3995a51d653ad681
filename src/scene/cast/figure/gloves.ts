import type { Side } from '../../../dance/body/kinematics.js';
import { boneOf, chain, FINGER_JOINT, KNUCKLE, rigid, THUMB_ROOT, WRIST } from './bones.js';
import { loft } from './loft.js';
import type { Surface } from './surface.js';

/** How far towards the thumb each finger lies, and how far from the wrist it ends. The index comes first. */
const FINGERS = [
  [0.039, 0.178],
  [0.013, 0.184],
  [-0.013, 0.178],
  [-0.038, 0.165],
];
const THIRDS = [-1 / 6, 1 / 6];

export function glove(side: Side): Surface[] {
  const swatch = side ? 'right' : 'left';
  const [hand, mirrored] = [boneOf(side, 'Hand'), side === 1];
  const palm = loft({
    origin: WRIST.toArray(),
    axis: [1, 0, 0],
    boxiness: 0.15,
    mirrored,
    rings: [
      { at: -0.025, width: 0.027, depth: 0.029, swatch, shade: 0.6 },
      { at: 0.012, width: 0.031, depth: 0.04, edge: true },
      { at: 0.055, width: 0.031, depth: 0.055 },
      { at: 0.094, width: 0.022, depth: 0.052, edge: true },
      { at: 0.106, width: 0 },
    ],
    skinAt: ({ x }) => chain(x - WRIST.x, boneOf(side, 'LowerArm'), [hand, -0.025, 0.012]),
  });
  const fingers = FINGERS.map(([z, end], finger) => {
    const [root, tip] = finger ? (['Fingers', 'FingerTips'] as const) : (['Index', 'IndexTip'] as const);
    return loft({
      origin: [WRIST.x, WRIST.y, z],
      axis: [1, 0, z * 1.2],
      seams: THIRDS,
      mirrored,
      rings: [
        { at: KNUCKLE - 0.016, width: 0.019, depth: 0.014, swatch },
        { at: KNUCKLE + 0.006, width: 0.02, depth: 0.016, edge: true },
        { at: FINGER_JOINT, width: 0.019, depth: 0.016, edge: true },
        { at: end - 0.015, width: 0.017, depth: 0.0155, edge: true },
        { at: end, width: 0 },
      ],
      skinAt: ({ x }) =>
        chain(
          x - WRIST.x,
          hand,
          [boneOf(side, root), KNUCKLE - 0.016, KNUCKLE + 0.02],
          [boneOf(side, tip), FINGER_JOINT - 0.018, FINGER_JOINT + 0.018],
        ),
    });
  });
  const thumb = loft({
    origin: THUMB_ROOT,
    axis: [0.6, -0.2, 0.78],
    front: [0, 1, 0],
    seams: THIRDS,
    mirrored,
    rings: [
      { at: -0.005, width: 0.023, swatch },
      { at: 0.068, width: 0.019, edge: true },
      { at: 0.086, width: 0 },
    ],
    skinAt: rigid(boneOf(side, 'Thumb')),
  });
  return [thumb, ...fingers, palm];
}
