import type { Random } from '../../maths/random.js';

/** The classic figure's channels: three for the waist and the neck, then for each side a shoulder, elbow, hip and knee. */
export const WAIST = 0;
export const NECK = 3;
export const LIMBS = [6, 13] as const;
export const LIMB = { armForward: 0, armSideways: 1, armTwist: 2, elbow: 3, legForward: 4, legSideways: 5, knee: 6 };
export const CLASSIC_CHANNELS = 20;

/** How far a throw swings each channel at full loudness, in radians. */
type Throw = (random: Random) => Partial<Record<number, number>>;

export interface JointMoves {
  /** The chance that it fires on a hit: for a limb, that each side does. */
  chance: number;
  paired: boolean;
  throws: Record<string, Throw>;
}

const eitherWay = (random: Random, size: number): number => (random.chance(0.5) ? size : -size);

export const JOINT_MOVES: Record<string, JointMoves> = {
  shoulders: {
    chance: 0.8,
    paired: true,
    throws: {
      'arms-forward': (random) => ({ [LIMB.armForward]: 1.3, [LIMB.armTwist]: random.between(-0.5, 0.5) }),
      'arms-sideways': () => ({ [LIMB.armSideways]: 1.2, [LIMB.armTwist]: 0.6 }),
      'arms-overhead': () => ({ [LIMB.armSideways]: 1.45, [LIMB.armForward]: 0.3, [LIMB.armTwist]: 1.1 }),
      'arms-back': () => ({ [LIMB.armForward]: -0.8, [LIMB.armSideways]: 0.6 }),
    },
  },
  elbows: {
    chance: 0.7,
    paired: true,
    throws: { curl: () => ({ [LIMB.elbow]: 1.1 }), fling: () => ({ [LIMB.elbow]: -0.8 }) },
  },
  waist: {
    chance: 0.8,
    paired: false,
    throws: {
      bow: () => ({ [WAIST]: 0.38, [NECK]: 0.25 }),
      twist: (random) => ({ [WAIST + 1]: eitherWay(random, 0.36), [NECK + 1]: eitherWay(random, 0.3) }),
      lean: (random) => ({ [WAIST + 2]: eitherWay(random, 0.25), [NECK + 2]: eitherWay(random, 0.2) }),
    },
  },
  hips: {
    chance: 0.4,
    paired: true,
    throws: { kick: () => ({ [LIMB.legForward]: 0.85 }), 'leg-out': () => ({ [LIMB.legSideways]: 0.5 }) },
  },
  knees: {
    chance: 0.45,
    paired: true,
    throws: { flick: () => ({ [LIMB.knee]: 1 }), lift: () => ({ [LIMB.knee]: 1.1, [LIMB.legForward]: 0.6 }) },
  },
};
