import type { MoveData } from './move-format.js';

const STRUM_DOWN = { at: [14, -24, 24], elbow: 80, hand: 'fist', touch: true } as const;
const STRUM_UP = { at: [8, -7, 26], elbow: 80, hand: 'fist', touch: true } as const;

// biome-ignore format: a line for each part of the body
export const ROCK_MOVES = {
  'head-bang': {
    about: 'One finger up, stamp, and throw the head down on every beat',
    styles: ['rock'], energy: 0.85, counts: 2, maxBpm: 175, feel: 'smooth', bounce: 9, facing: [35],
    hips: [{ up: -7, bend: 20, forward: -4 }, { up: -5, bend: 8 }, { up: -7, bend: 20, forward: -4 }, { up: -5, bend: 8 }],
    chest: [{ bend: 40 }, { bend: 6 }, { bend: 38, turn: -14 }, { bend: 6 }], head: [{ bend: 62 }, { bend: -18 }, { bend: 62 }, { bend: -18 }],
    leftArm: [{ at: [36, -28, 22], elbow: 75, hand: 'fist' }], rightArm: [{ at: [52, 38, 10], hand: 'point' }, { at: [56, 30, 4], hand: 'point' }],
    leftFoot: [{ out: 30, forward: 14, turn: 20 }, { out: 20, forward: 4, turn: 20 }], rightFoot: [{ out: 30, forward: -12, turn: 30 }],
  },
  'air-guitar': {
    about: 'One hand up the neck, the other strumming, rocking forward and back',
    styles: ['rock'], energy: 0.75, maxBpm: 180,
    hips: [{ side: 9, up: -14, turn: 12 }, { side: 3, up: -5 }, { side: -8, up: -13, forward: 9, bend: -18 }, { side: -2, up: -5 }],
    chest: [{ bend: 22, turn: 4, tilt: 6 }, { bend: 4, tilt: -6 }, { bend: -22, tilt: -18 }, { bend: 2, tilt: -5 }],
    head: [{ bend: 14, turn: 22 }, { bend: -6, turn: 25 }, { bend: -22, turn: 10 }, { bend: 12, turn: 20 }],
    leftArm: [{ at: [58, 4, 22], elbow: 5, palm: 'up' }, { at: [50, -2, 22], elbow: 5, palm: 'up' }, { at: [60, 8, 20], elbow: 5, palm: 'up' }, { at: [50, -4, 24], elbow: 5, palm: 'up' }],
    rightArm: [STRUM_DOWN, STRUM_UP, STRUM_DOWN, STRUM_UP, STRUM_DOWN, STRUM_UP, STRUM_DOWN, STRUM_UP],
    leftFoot: [{ out: 34, forward: 8, turn: 35 }, { out: 34, forward: 8, turn: 35, up: 10, heel: -15 }], rightFoot: [{ out: 30, turn: 25 }],
  },
  windmill: {
    about: 'Swing the strumming arm in a full circle from a lunge',
    styles: ['rock'], energy: 0.9, counts: 2, feel: 'smooth',
    hips: [{ side: 12, up: -16 }, { side: -2, up: -3 }], chest: [{ bend: 24, tilt: 2, turn: 14 }, { bend: -12, tilt: 12, turn: -10 }], head: [{ bend: 22 }, { bend: -18 }],
    leftArm: [{ at: [56, -8, 24], elbow: 5, palm: 'up' }],
    rightArm: [{ at: [30, -42, 22], hand: 'fist' }, { at: [68, -8, 8], hand: 'fist' }, { at: [44, 45, 10], hand: 'fist' }, { at: [2, 4, 46], hand: 'fist' }],
    leftFoot: [{ out: 36, turn: 35 }], rightFoot: [{ out: 38, turn: 20 }, { out: 26, up: 10 }],
  },
  'fist-pump': {
    about: 'Punch the sky, four counts with each arm',
    styles: ['rock', 'disco', 'hip-hop'], energy: 0.85, mirror: true, maxBpm: 185,
    hips: [{ side: 7, up: 2 }, { side: -4, up: -11 }], chest: [{ bend: -8, tilt: -8, turn: -6 }, { bend: 20, tilt: 5, turn: 12 }], head: [{ bend: -18 }, { bend: 16 }],
    leftArm: ['up', { at: [34, 4, 20], elbow: 10, hand: 'fist' }], rightArm: [{ at: [36, -32, 4], elbow: 60, hand: 'fist' }, 'ready'],
    leftFoot: [{ out: 24 }], rightFoot: [{ out: 28, up: 16, heel: 30, forward: -6 }, { out: 24 }],
  },
  pogo: {
    about: 'Jump straight up and down with a fist in the air',
    styles: ['rock'], energy: 1, counts: 2, mirror: true, maxBpm: 150, bounce: 3,
    jumps: [{ at: 1, height: 26 }],
    hips: [{ up: -16 }, { up: 4, side: 3 }], chest: [{ bend: 22 }, { bend: -8, tilt: -10, turn: -12 }], head: [{ bend: 14 }, { bend: -18 }],
    leftArm: ['guard', 'up'], rightArm: ['guard', { at: [44, -40, -4], hand: 'fist' }],
    feet: [{ out: 15 }, null, { out: 15, heel: 35 }, { out: 15 }],
  },
  'air-drums': {
    about: 'Beat the snare with one hand after the other, then crash the cymbals',
    styles: ['rock'], energy: 0.72, maxBpm: 190,
    hips: [{ up: -10, side: 5 }, { up: -10, side: -5 }], chest: [{ bend: 20, turn: -25, tilt: 8 }, { bend: 20, turn: 10, tilt: -10 }, { bend: -10, turn: 25 }, { bend: 26, turn: 5 }],
    head: [{ bend: 12, tilt: 10 }, { bend: 12, tilt: -10 }, { bend: -18 }, { bend: 22 }],
    leftArm: [{ at: [28, -12, 40], hand: 'fist' }, { at: [38, 18, 18], hand: 'fist' }, { at: [42, 32, 12], hand: 'fist' }, { at: [48, -6, 38], hand: 'fist' }],
    rightArm: [{ at: [38, 18, 18], hand: 'fist' }, { at: [28, -12, 40], hand: 'fist' }, { at: [42, 32, 12], hand: 'fist' }, { at: [48, -6, 38], hand: 'fist' }],
    leftFoot: [{ out: 28, turn: 25 }], rightFoot: [{ out: 28, turn: 25, forward: 8 }, { out: 28, turn: 25, forward: 8, up: 10, heel: -20 }],
  },
  'high-kick': {
    about: 'Kick high to each side with the arms spread',
    styles: ['rock', 'disco'], energy: 1, counts: 2, mirror: true, bounce: 4,
    hips: [{ up: -11 }, { up: 3, bend: -18, turn: 15, tilt: -12 }], chest: [{ bend: 18, tilt: 6 }, { bend: -12, tilt: -16 }], head: [{ bend: 8 }, { turn: 20, bend: 8 }],
    leftArm: ['ready', 'out'], rightArm: ['ready', 'high'],
    leftFoot: [{ out: 13 }, { out: 78, forward: 66, up: 70, turn: 40, heel: -40 }], rightFoot: [{ out: 13 }],
  },
  boxer: {
    about: 'Duck, then throw a cross to each side',
    styles: ['rock', 'hip-hop'], energy: 0.75, counts: 2, mirror: true, maxBpm: 180,
    hips: [{ turn: 28, side: 6, up: -2 }, { up: -14 }], chest: [{ turn: 52, bend: 10, tilt: 10 }, { bend: 22 }], head: [{ turn: 20 }, { bend: 4 }],
    leftArm: ['guard'], rightArm: ['punch', 'guard'],
    leftFoot: [{ out: 28, turn: 40 }, { out: 28 }], rightFoot: [{ out: 28, turn: -30, heel: 35 }, { out: 28 }],
  },
  'duck-walk': {
    about: 'Crouch over the guitar in profile and kick a straight leg out on every other beat',
    styles: ['rock'], energy: 0.8, counts: 2, maxBpm: 170, bounce: 5, facing: [55],
    hips: [{ up: -16, bend: 12 }, { up: -8, bend: -10 }], chest: [{ bend: 18, turn: -30 }, { bend: 2, turn: -36 }], head: [{ bend: 10, turn: -5 }, { bend: -12, turn: -5 }],
    leftArm: [{ at: [58, 4, 22], elbow: 5, palm: 'up' }], rightArm: [STRUM_DOWN, STRUM_UP],
    leftFoot: [{ out: 12, forward: 14 }, { out: 12, forward: 80, up: 22, heel: -40 }], rightFoot: [{ out: 12, forward: 4 }],
  },
  stomp: {
    about: 'Haul a knee up and slam it down, pulling both fists after it',
    styles: ['rock', 'hip-hop'], energy: 0.85, counts: 2, mirror: true, maxBpm: 176,
    hips: [{ up: -15, side: 6 }, { up: 1, tilt: 8 }], chest: [{ bend: 24, tilt: 8 }, { bend: -8, tilt: 12, turn: -12 }], head: [{ bend: 26 }, { bend: -12 }],
    arms: [{ at: [46, -30, 12], elbow: 75, hand: 'fist' }, { at: [48, 12, 14], elbow: 20, hand: 'fist' }],
    leftFoot: [{ out: 27, turn: 30 }], rightFoot: [{ out: 27, turn: 30 }, { out: 32, up: 32, forward: 8, turn: 40, knee: 10 }],
  },
  skank: {
    about: 'The ska run: kick out low to each side and pump the opposite fist high',
    styles: ['rock'], energy: 0.9, counts: 1, mirror: true, maxBpm: 160, bounce: 5,
    hips: [{ up: -3, turn: 10, bend: 10 }], chest: [{ bend: 14, turn: 6, tilt: 12 }], head: [{ tilt: 8, bend: 8 }],
    leftArm: [{ at: [50, -28, -4], elbow: 80, hand: 'fist' }], rightArm: [{ at: [42, 18, 16], elbow: 15, hand: 'fist' }],
    leftFoot: [{ out: 52, forward: 26, up: 18, turn: 40, heel: -25 }, { out: 10 }], rightFoot: [{ out: 10 }],
  },
  'hands-up': {
    about: 'Both arms high, pointing at the crowd, rocking the whole body forward and back',
    styles: ['rock', 'disco'], energy: 0.8, counts: 2, mirror: true, maxBpm: 180,
    hips: [{ up: -13, side: 8, bend: 12 }, { up: -1, forward: 5 }], chest: [{ bend: 20, tilt: 12 }, { bend: -12 }], head: [{ bend: 18 }, { bend: -10 }],
    arms: [{ at: [50, 28, 26], hand: 'point' }, { at: [50, 38, 4], hand: 'point' }],
    leftFoot: [{ out: 32, turn: 25 }, { out: 22 }], rightFoot: [{ out: 22 }],
  },
} satisfies Record<string, MoveData>;
