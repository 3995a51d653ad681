import type { MoveData } from './move-format.js';

// biome-ignore format: a line for each part of the body
export const WALTZ_MOVES = {
  'waltz-box': {
    about: 'Forward, side, close; back, side, close, in a ballroom hold',
    styles: ['waltz'], energy: 0.65, counts: 6, maxBpm: 200, bounce: 4,
    hips: [{ up: -9 }, { up: 2 }, { up: 5 }],
    chest: [{ turn: 18, bend: 6 }, { tilt: -10, bend: -6 }, { tilt: -15, bend: -8, turn: -14 }, { turn: -18, bend: 6 }, { tilt: 10, bend: -6 }, { tilt: 15, bend: -8, turn: 14 }], head: [{ turn: 24, tilt: 8, bend: -4 }],
    leftArm: [{ at: [56, 14, 20], elbow: 25, palm: 'forward' }], rightArm: [{ at: [20, -6, 38], elbow: 85, palm: 'back' }],
    leftFoot: [{ out: 28, forward: 20 }, null, { out: -8, forward: 20 }, null, { out: 28, forward: -20 }, null],
    rightFoot: [{ out: -8, forward: -20 }, { out: 28, forward: 20 }, null, { out: 28, forward: -20 }, null, { out: -8, forward: -20 }],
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
    hips: [{ up: -12, turn: -15 }, { up: -2 }, { up: 3 }, { up: 3 }, { up: -4 }, { up: -2, side: -6 }],
    chest: [{ bend: 14, turn: -30 }, { turn: -8 }, { bend: -6, tilt: 6 }, { bend: -6, tilt: 6 }, { turn: 12 }, { tilt: -12 }], head: [{ bend: -6 }],
    leftArm: ['round', 'wide', 'round', 'round', 'out', 'low'], rightArm: ['out', 'high', { at: [28, 44, 16], elbow: 90 }, null, 'high', 'out'],
    leftFoot: [{ out: 0 }], rightFoot: [{ out: 34, forward: -16, heel: 30 }, { out: 22, up: 12, heel: 45 }, { out: 16, up: 26, heel: 55, turn: 45 }, null, { out: 24, up: 10, heel: 45 }, { out: 36, heel: 20 }],
  },
  conductor: {
    about: 'Conduct the band: down, out, up',
    styles: ['waltz'], energy: 0.4, counts: 3, mirror: true, maxBpm: 200, bounce: 2,
    hips: [{ up: -8 }, { side: 8, up: -2 }, { side: 4, up: 3 }], chest: [{ bend: 18, turn: 8 }, { bend: 4, turn: 18, tilt: 8 }, { bend: -8, turn: 6 }], head: [{ bend: 14 }, { tilt: 10 }, { bend: -14 }],
    arms: [{ at: [27, -8, 38], elbow: 55, hand: 'point' }, { at: [54, -6, 26], elbow: 45, hand: 'point' }, { at: [42, 26, 26], elbow: 55, hand: 'point' }],
    leftFoot: [{ out: 18 }], rightFoot: [{ out: 18 }, { out: 4, heel: 30 }, null],
  },
  'waltz-swing': {
    about: 'Step, swing the free leg across and let it fall, holding out a skirt',
    styles: ['waltz'], energy: 0.5, counts: 3, mirror: true, maxBpm: 200, bounce: 3,
    hips: [{ up: -10 }, { up: 2, turn: 24 }, { up: -4, turn: -6, side: -5 }], chest: [{ bend: 10 }, { bend: -6, tilt: 12, turn: -12 }, { tilt: -6, turn: 8 }], head: [{ bend: 6 }, { tilt: 12 }, { tilt: 6 }],
    arms: [{ at: [46, -38, 8], elbow: 80 }, { at: [64, -18, 6], elbow: 90, palm: 'down' }, { at: [50, -22, 28], elbow: 70 }],
    leftFoot: [{ out: 18 }], rightFoot: [{ out: 18 }, { out: -48, forward: 44, up: 16, heel: 30, turn: -15 }, { out: 24, forward: -14, up: 8, heel: 40 }],
  },
} satisfies Record<string, MoveData>;
