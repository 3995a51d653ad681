import type { Side } from '../../../dance/body/kinematics.js';
import { boneOf, chain, FINGER_JOINT, KNUCKLE, rigid, THUMB_ROOT, WRIST } from './bones.js';
import { loft } from './loft.js';
import type { Surface } from './surface.js';

/** How far towards the thumb a finger lies, half its width, and how far from the wrist it ends. */
type Finger = [z: number, depth: number, end: number];

const INDEX: Finger = [0.041, 0.017, 0.18];
const OTHERS: Finger[] = [
  [0.013, 0.017, 0.186],
  [-0.014, 0.017, 0.18],
  [-0.04, 0.016, 0.166],
];
const MITTEN: Finger = [-0.013, 0.046, 0.184];

export function glove(side: Side, plain: boolean): Surface[] {
  const swatch = side ? 'right' : 'left';
  const [hand, mirrored] = [boneOf(side, 'Hand'), side === 1];
  const palm = loft({
    origin: WRIST.toArray(),
    axis: [1, 0, 0],
    boxiness: 0.15,
    slack: 1.5,
    mirrored,
    rings: [
      { at: -0.025, width: 0.027, depth: 0.029, swatch, shade: 0.6 },
      { at: 0.012, width: 0.031, depth: 0.04, edge: true },
      { at: 0.055, width: 0.034, depth: 0.058 },
      { at: 0.094, width: 0.024, depth: 0.055, edge: true },
      { at: 0.106, width: 0 },
    ],
    skinAt: ({ x }) => chain(x - WRIST.x, boneOf(side, 'LowerArm'), [hand, -0.025, 0.012]),
  });
  const fingers = [INDEX, ...(plain ? [MITTEN] : OTHERS)].map(([z, depth, end], finger) => {
    const [root, tip] = finger ? (['Fingers', 'FingerTips'] as const) : (['Index', 'IndexTip'] as const);
    return loft({
      origin: [WRIST.x, WRIST.y, z],
      axis: [1, 0, z * 1.2],
      slack: 1.3,
      mirrored,
      rings: [
        { at: KNUCKLE - 0.016, width: 0.021, depth, swatch },
        { at: KNUCKLE + 0.006, width: 0.021, depth, edge: !plain },
        { at: FINGER_JOINT, width: 0.02, depth, edge: true },
        { at: end - 0.016, width: 0.018, depth: depth * 0.95, edge: true },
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
