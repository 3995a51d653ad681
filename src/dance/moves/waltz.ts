import type { MoveData } from './move-format.js';

const APART = { at: [30, -8, 30], elbow: 55, palm: 'in', hand: 'open' } as const;

// biome-ignore format: a line for each part of the body
export const WALTZ_MOVES = {
  'waltz-box': {
    about: 'Forward, side, close; back, side, close, in a ballroom hold',
    styles: ['waltz'], energy: 0.65, counts: 6, maxBpm: 200, bounce: 4,
    hips: [{ up: -9 }, { up: -3 }, { up: 6 }],
    chest: [{ turn: 10, bend: 6 }, { tilt: 8, turn: 18 }, { tilt: -13, bend: -8, turn: -16 }, { turn: -10, bend: 6 }, { tilt: -8, turn: -18 }, { tilt: 13, bend: -8, turn: 16 }], head: [{ turn: 24, tilt: 8, bend: -4 }],
    leftArm: [{ at: [56, 14, 20], elbow: 25, palm: 'forward' }], rightArm: [{ at: [20, -6, 38], elbow: 85, palm: 'back' }],
    leftFoot: [{ out: 28, forward: 16 }, null, { out: -8, forward: 16 }, null, { out: 28, forward: -16 }, null],
    rightFoot: [{ out: -8, forward: -16 }, { out: 28, forward: 16 }, null, { out: 28, forward: -16 }, null, { out: -8, forward: -16 }],
  },
  'waltz-balance': {
    about: 'Sink to the side, rise with a foot behind, and sweep both arms across and down',
    styles: ['waltz'], energy: 0.8, counts: 3, mirror: true, maxBpm: 200, feel: 'smooth', bounce: 4,
    hips: [{ up: -11, side: 6 }, { up: 5, side: 6 }, { up: -3, side: -9 }], chest: [{ bend: 14, tilt: 6 }, { tilt: 10, turn: 8, bend: -8 }, { tilt: -4, turn: -6 }], head: [{ bend: 8 }, { turn: 22, tilt: 10 }, { turn: 6 }],
    leftArm: [{ at: [44, -36, 16] }, { at: [58, 34, 6], palm: 'down', hand: 'open' }, { at: [46, -12, 30], palm: 'down' }],
    rightArm: [{ at: [30, -38, 22] }, { at: [4, -6, 34], elbow: 75, palm: 'down' }, { at: [54, -10, 26], palm: 'down' }],
    leftFoot: [{ out: 26 }], rightFoot: [{ out: 26 }, { out: -22, forward: -24, heel: 40 }, { out: 6, forward: -8, up: 8, heel: 30 }],
  },
  'waltz-turn': {
    about: 'Sink, then pirouette with an arm overhead, and open out',
    styles: ['waltz'], energy: 0.85, counts: 6, maxBpm: 200, bounce: 3, spin: { from: 1, to: 4 },
    hips: [{ up: -12, turn: -15 }, { up: -2 }, { up: 3 }, { up: 3 }, { up: -12, side: 4 }, { up: 2, side: -9 }],
    chest: [{ bend: 14, turn: -30 }, { turn: -8 }, { bend: -6, tilt: 6 }, { bend: -6, tilt: 6 }, { turn: 12, bend: 12, tilt: 8 }, { tilt: -14, bend: -6 }], head: [{ bend: -6 }],
    leftArm: ['round', 'wide', 'round', 'round', 'low', 'high'], rightArm: ['out', 'high', { at: [28, 44, 16], elbow: 90 }, null, 'low', 'out'],
    leftFoot: [{ out: 0 }], rightFoot: [{ out: 34, forward: -16, heel: 30 }, { out: 22, up: 12, heel: 45 }, { out: 16, up: 26, heel: 55, turn: 45 }, null, { out: 26 }, null],
  },
  conductor: {
    about: 'Conduct the band: down, out, up',
    styles: ['waltz'], energy: 0.4, counts: 3, mirror: true, maxBpm: 200, bounce: 2,
    hips: [{ up: -8 }, { side: 8, up: -2 }, { side: 4, up: 3 }], chest: [{ bend: 18, turn: 8 }, { bend: 4, turn: 18, tilt: 8 }, { bend: -8, turn: 6 }], head: [{ bend: 14 }, { tilt: 10 }, { bend: -14 }],
    arms: [{ at: [27, -8, 38], elbow: 55, hand: 'point' }, { at: [54, -6, 26], elbow: 45, hand: 'point' }, { at: [42, 26, 26], elbow: 55, hand: 'point' }],
    leftFoot: [{ out: 18 }], rightFoot: [{ out: 18 }, { out: 4, heel: 30 }, null],
  },
  'waltz-swing': {
    about: 'Step, swing the free leg across and let it fall back, holding out a skirt',
    styles: ['waltz'], energy: 0.6, counts: 3, mirror: true, maxBpm: 200, bounce: 4,
    hips: [{ up: -10 }, { up: 2, turn: 24 }, { up: -2, turn: -12, side: 4 }], chest: [{ bend: 10, tilt: -4 }, { bend: -6, tilt: -12, turn: -14 }, { tilt: 14, turn: 16, bend: 8 }], head: [{ bend: 6 }, { tilt: -10 }, { tilt: 8 }],
    arms: [{ at: [48, -36, 8], elbow: 80 }, { at: [66, -10, 6], elbow: 90, palm: 'down' }, { at: [54, -22, 26], elbow: 70 }],
    leftFoot: [{ out: 16 }], rightFoot: [{ out: 16 }, { out: -48, forward: 44, up: 16, heel: 30, turn: -15 }, { out: 36, forward: -18, up: 10, heel: 40 }],
  },
  'stamp-clap-clap': {
    about: 'The folk way with three: stamp, then clap high on one side and on the other',
    styles: ['waltz'], energy: 0.85, counts: 3, mirror: true, maxBpm: 200, bounce: 5,
    hips: [{ up: -13 }, { side: -8, up: 1 }, { side: 4, up: 1 }], chest: [{ bend: 18 }, { turn: 36, tilt: 12, bend: -6 }, { turn: -32, tilt: -10, bend: -6 }], head: [{ bend: 12 }, { tilt: -14 }, { tilt: 14 }],
    arms: ['hip', APART, 'clap', APART, 'clap', APART],
    leftFoot: [{ out: 22, turn: 25 }], rightFoot: [{ out: 22, turn: 25 }, null, { out: 24, up: 26, turn: 35, forward: 8 }],
  },
  curtsey: {
    about: 'Sink with a foot behind, rise, and open the arms',
    styles: ['waltz'], energy: 0.4, counts: 3, mirror: true, maxBpm: 200, bounce: 2,
    hips: [{ up: -2, side: -4 }, { up: -17, bend: 14 }, { up: 3, side: 8 }], chest: [{ tilt: -8, turn: -12 }, { bend: 22, tilt: 8 }, { bend: -8, tilt: 6, turn: 14 }], head: [{ tilt: -6 }, { bend: 26, tilt: 10 }, { bend: -8 }],
    arms: ['round', { at: [60, -28, 2], elbow: 80, palm: 'down' }, { at: [56, 14, 22], elbow: 50, palm: 'up', hand: 'open' }],
    leftFoot: [{ out: 18, turn: 25 }], rightFoot: [{ out: 18, turn: 25 }, { out: -26, forward: -30, heel: 50 }, { out: 4, forward: -10, heel: 40 }],
  },
  'waltz-sway': {
    about: 'Dip and swing both arms up to one side in each bar',
    styles: ['waltz'], energy: 0.2, counts: 3, mirror: true, maxBpm: 200, feel: 'smooth', bounce: 3,
    hips: [{ up: -8, side: 3 }, { up: 2, side: 12 }, { up: 0, side: -1 }], chest: [{ bend: 10, turn: 4 }, { tilt: 10, turn: 20, bend: -5 }, { tilt: -2, bend: -6 }], head: [{ bend: 6 }, { tilt: 14 }, { tilt: 4 }],
    leftArm: [{ at: [44, -36, 12] }, { at: [64, 4, 12], palm: 'down' }, { at: [46, -8, 30], palm: 'down' }],
    rightArm: [{ at: [36, -36, 18] }, { at: [10, -10, 34], elbow: 70, palm: 'down' }, { at: [40, -12, 32], palm: 'down' }],
    leftFoot: [{ out: 21 }], rightFoot: [{ out: 21 }, { out: 21, heel: 35 }, { out: 21 }],
  },
} satisfies Record<string, MoveData>;
