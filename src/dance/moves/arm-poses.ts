/** Arm keys that many moves share. A move may give one of these names in place of a key. */
export const ARM_POSES = {
  down: { at: [34, -45, 6] },
  ready: { at: [41, -16, 22], elbow: 25, hand: 'fist' },
  back: { at: [44, -31, -11], elbow: 35, hand: 'fist' },
  swing: { at: [27, 0, 30], elbow: 25, hand: 'fist' },
  hip: { at: [25, -32, 4], elbow: 88, palm: 'in', hand: 'fist', touch: true },
  clap: { at: [6.5, -5, 33], elbow: 55, palm: 'in', hand: 'open', touch: true },
  chest: { at: [12, -8, 23], elbow: 75, hand: 'fist', touch: true },
  flex: { at: [46, 20, 8], elbow: 10, hand: 'fist' },
  wide: { at: [52, -8, 22], palm: 'forward', hand: 'open' },
  low: { at: [56, -34, 8], palm: 'down', hand: 'open' },
  out: { at: [71, 2, 4], elbow: 80, palm: 'down', hand: 'open' },
  high: { at: [52, 40, 8], palm: 'forward', hand: 'open' },
  up: { at: [43, 45, 10], hand: 'fist' },
  punch: { at: [16, 2, 51], palm: 'down', hand: 'fist' },
  guard: { at: [26, 0, 25], elbow: 20, hand: 'fist' },
  round: { at: [14, -14, 38], elbow: 75, palm: 'back' },
} as const;
