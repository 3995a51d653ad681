import type { MoveData } from './move-format.js';

// biome-ignore format: a line for each part of the body
export const SLOW_MOVES = {
  sway: {
    about: 'Rock from foot to foot with loose arms',
    styles: ['slow-sway'], energy: 0.15, counts: 1, mirror: true, feel: 'smooth', maxBpm: 142, bounce: 3,
    hips: [{ side: 12, turn: 8 }], chest: [{ tilt: 7, turn: 16 }], head: [{ tilt: 12 }],
    leftArm: [{ at: [58, -24, 10], elbow: 50 }], rightArm: [{ at: [16, -20, 30], elbow: 60 }],
    leftFoot: [{ out: 21 }], rightFoot: [{ out: 21, heel: 25 }],
  },
  wave: {
    about: 'Both arms overhead, waving from side to side',
    styles: ['slow-sway', 'groove'], energy: 0.5, counts: 1, mirror: true, feel: 'smooth', bounce: 5,
    hips: [{ side: -9 }], chest: [{ tilt: 17, bend: -4 }], head: [{ tilt: 12, bend: -4 }],
    leftArm: [{ at: [58, 33, 8], palm: 'forward', hand: 'open' }], rightArm: [{ at: [33, 47, 10], palm: 'forward', hand: 'open' }],
    leftFoot: [{ out: 24, heel: 25 }], rightFoot: [{ out: 24 }],
  },
  'finger-snap': {
    about: 'A small step and a lazy snap beside the shoulder',
    styles: ['slow-sway', 'groove'], energy: 0.35, counts: 2, mirror: true, bounce: 5,
    hips: [{ up: -4 }, { side: 8, turn: 10 }], chest: [{ bend: 14, turn: -8 }, { bend: -3, turn: 18, tilt: 10 }], head: [{ bend: 8 }, { tilt: 14, turn: 10 }],
    leftArm: [{ at: [36, -18, 26], elbow: 50 }, { at: [48, 6, 14], elbow: 10, hand: 'fist' }], rightArm: [{ at: [44, -26, 14], elbow: 55 }, { at: [18, -18, 28], elbow: 55, hand: 'fist' }],
    leftFoot: [{ out: 20 }], rightFoot: [{ out: 20 }, { out: 2, heel: 35 }],
  },
  'toe-tap': {
    about: 'Arms folded, tap a foot and nod along',
    styles: ['slow-sway', 'hip-hop', 'rock'], energy: 0.2, counts: 2, bounce: 4,
    hips: [{ side: -12, turn: 10 }, { side: -5, turn: 14 }], chest: [{ bend: -6, tilt: -7, turn: 4 }, { bend: 4, tilt: 4, turn: 16 }], head: [{ tilt: -10, bend: 12 }, { bend: -8 }, { tilt: 8, bend: 12 }, { bend: -8 }],
    leftArm: [{ at: [-4, -10, 26], elbow: 62, hand: 'fist', touch: true }], rightArm: [{ at: [-4, -19, 21], elbow: 62, hand: 'fist', touch: true }],
    leftFoot: [{ out: 26, forward: 16, turn: 35 }, { out: 26, forward: 16, turn: 35, heel: -30 }], rightFoot: [{ out: 14 }],
  },
  hula: {
    about: 'Circle the hips while both arms ripple out to one side',
    styles: ['slow-sway'], energy: 0.3, mirror: true, feel: 'smooth', bounce: 2,
    hips: [{ side: 13, up: -6 }, { forward: 6, up: -8 }, { side: -13, up: -6 }, { forward: -6, up: -8 }], chest: [{ turn: 14, tilt: -3 }, { turn: 20, tilt: 8 }], head: [{ turn: 32, tilt: 8 }],
    leftArm: [{ at: [66, 10, 14], elbow: 40, palm: 'down', hand: 'open' }, { at: [58, -10, 14], elbow: 100, palm: 'down', hand: 'open' }],
    rightArm: [{ at: [0, -2, 30], elbow: 75, palm: 'down', hand: 'open' }, { at: [12, -12, 26], elbow: 90, palm: 'down', hand: 'open' }],
    leftFoot: [{ out: 16 }, { out: 16, heel: 25 }], rightFoot: [{ out: 16, heel: 25 }, { out: 16 }],
  },
  'slow-dance': {
    about: 'Hold a partner who is not there and rock in small steps',
    styles: ['slow-sway'], energy: 0.3, bounce: 4,
    hips: [{ turn: 5, side: 2 }, { side: 7, turn: 16 }, { turn: -5, side: -2 }, { side: -7, turn: -16 }],
    chest: [{ turn: -2, tilt: -2 }, { turn: 26, tilt: 13 }, { turn: 2, tilt: 2 }, { turn: -26, tilt: -13 }], head: [{ tilt: 12, turn: 15 }],
    leftArm: [{ at: [52, 10, 22], elbow: 15, palm: 'forward' }], rightArm: ['round'],
    leftFoot: [{ out: 20 }, null, null, { out: 2, heel: 30 }], rightFoot: [{ out: 20 }, { out: 2, heel: 30 }, { out: 20 }, null],
  },
  reach: {
    about: 'Gather a hand to the heart, then reach up and away',
    styles: ['slow-sway'], energy: 0.4, mirror: true, feel: 'smooth', bounce: 3,
    hips: [{ up: -9, side: -6 }, { side: 4, up: -1 }, { side: 14, up: 2 }, { side: 4, up: -5 }],
    chest: [{ bend: 20, turn: -18 }, { bend: 4, turn: 4, tilt: 4 }, { bend: -8, turn: 4, tilt: 12 }, { bend: 6, turn: 8 }], head: [{ bend: 18 }, { turn: 12 }, { turn: 28, bend: -20 }, { turn: 10 }],
    leftArm: [{ at: [6, -12, 22], elbow: 55, hand: 'fist' }, { at: [34, 2, 34], palm: 'up' }, { at: [46, 42, 14], palm: 'up', hand: 'open' }, { at: [60, -14, 16], palm: 'down' }],
    rightArm: [{ at: [24, -36, 18] }, { at: [38, -42, 6] }, { at: [56, -32, -10], hand: 'open' }, { at: [40, -40, 6] }],
    leftFoot: [{ out: 22 }], rightFoot: [{ out: 22 }, null, { out: 32, heel: 45, forward: -10 }, { out: 22 }],
  },
  wings: {
    about: 'Lift and lower both arms like a slow bird',
    styles: ['slow-sway'], energy: 0.35, counts: 2, mirror: true, feel: 'smooth', bounce: 0,
    hips: [{ up: -9 }, { up: 2, side: 9 }], chest: [{ bend: 14 }, { bend: -8, tilt: 10 }], head: [{ bend: 12 }, { bend: -12, tilt: 8 }],
    arms: [{ at: [52, -32, 8], elbow: 40, palm: 'down', hand: 'open' }, { at: [64, 16, 2], elbow: 120, palm: 'down' }],
    leftFoot: [{ out: 17 }], rightFoot: [{ out: 17 }, { out: 20, forward: -14, heel: 45 }],
  },
} satisfies Record<string, MoveData>;
