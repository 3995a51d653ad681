import type { Feel, Part } from './music.js';

/**
 * Each rhythm is one bar: a digit is the chance in ninths that the step is part of a song's loop.
 * Alternatives are separated by spaces.
 */
export interface Style {
  weight: number;
  bpm: [number, number];
  beatsPerBar: number;
  feels: Feel[];
  swings: number[];
  /** The chance of having drums at all. */
  drums: number;
  kick: string;
  snare: string;
  hat: string;
  bass: string;
  chords: string;
  /** How far melodies lean off the beat, 0 to 1. */
  syncopation: number;
  palette: keyof typeof PALETTES;
}

type Sounds = Part['sound'][];
const KEYS = [0, 0, 1, 2, 4, 5, 7, 16, 17, 18];
const GUITARS = [24, 25, 25, 26, 27, 27, 28];
const STRINGS = [40, 41, 42, 44, 45, 48, 48, 49];
const WINDS = [56, 57, 59, 60, 64, 65, 66, 68, 71, 73];
const SYNTHS: Sounds = ['synth', 'synth', 'synth', 'synth', 'synth', 'synth', 50, 62, 80, 81, 89, 90];
const SINGERS: Sounds = Array(8).fill('singer');
const RAPPERS: Sounds = Array(12).fill('rapper');

export const PALETTES = {
  electronic: { bass: ['synth', 'synth', 'synth', 38, 39], chords: [...SYNTHS, 1, 4], lead: [...SYNTHS, 'singer', 10] },
  urban: {
    bass: ['synth', 'synth', 32, 33],
    chords: [...KEYS, ...SYNTHS, 11, 48, 45],
    lead: [...RAPPERS, ...SINGERS, 9],
  },
  pop: {
    bass: [33, 34, 35, 36, 'synth'],
    chords: [...KEYS, ...GUITARS, 'synth', 48, 61],
    lead: [...SINGERS, 0, 27, 65],
  },
  heavy: { bass: [33, 34], chords: [29, 30, 30, 30, 27], lead: [29, 30, 'singer', 'singer', 'rapper'] },
  folk: { bass: [32, 33, 24, 58], chords: [...GUITARS, 0, 21, 105, 46], lead: [...SINGERS, 22, 40, 110, 25, 105, 73] },
  jazz: { bass: [32, 32, 33], chords: [0, 0, 1, 4, 11, 16, 26, 24, 61], lead: [...WINDS, 0, 0, 11, 26, 'singer'] },
  soft: {
    bass: ['synth', 32, 35],
    chords: [4, 5, 8, 10, 11, 12, 46, 88, 108, 'synth'],
    lead: [0, 4, 8, 9, 11, 46, 73, 98, 'singer'],
  },
  piano: { bass: [0], chords: [0], lead: [0] },
  orchestra: { bass: [42, 43, 45, 48, 70], chords: [...STRINGS, 6, 19, 46, 52, 60], lead: [...STRINGS, ...WINDS, 6] },
} satisfies Record<string, Record<'bass' | 'chords' | 'lead', Sounds>>;

const FOUR = '9...9...9...9...';
const BACKBEAT = '....9.......9...';
const EIGHTHS = '9.9.9.9.9.9.9.9.';
const SIXTEENTHS = '9888988898889888';
const OFFBEATS = '..9...9...9...9.';
const HELD = '9...............';
const TRESILLO = '9..9..9.2..2..2. 9..9..9.9..9..9. 9..9..9..8..8.2. 9..8..8...8..7..';
const SYNCOPATED = '8.23.14.3.42.141 9..4..6.2.5..3.2 6232324242323242';
const HATS = `${EIGHTHS} ${EIGHTHS} ${SIXTEENTHS} 8282828282828284`;

const POP: Style = {
  weight: 9,
  bpm: [78, 150],
  beatsPerBar: 4,
  feels: ['machine', 'band'],
  swings: [0, 0, 0, 0, 0, 0.5],
  drums: 0.9,
  kick: `9..1..4.8.4...1. 9..3..5.3.6..11. ${FOUR}`,
  snare: `${BACKBEAT} ${BACKBEAT} ....9..1.1..9..1`,
  hat: `${HATS} ${FOUR}`,
  bass: `${EIGHTHS} 9.....7.8.2...4. ${HELD} ${SYNCOPATED}`,
  chords: `${FOUR} ${EIGHTHS} ${HELD} ${TRESILLO} 9...8.7...7.8.6. 9.6.8.47.76.8.65`,
  syncopation: 0.6,
  palette: 'pop',
};
const DANCE: Style = {
  ...POP,
  weight: 10,
  bpm: [108, 150],
  feels: ['machine'],
  drums: 0.93,
  kick: `${FOUR} ${FOUR} 9...9..19.1.9.11`,
  hat: `${OFFBEATS} ${OFFBEATS} 3393339333933393 ${HATS}`,
  bass: `${OFFBEATS} ${OFFBEATS} .999.999.999.999 9.999.999.999.99 ${EIGHTHS} ${TRESILLO} ${SYNCOPATED} ${HELD}`,
  chords: `${OFFBEATS} ${HELD} ${SIXTEENTHS} ${TRESILLO} ${SYNCOPATED}`,
  palette: 'electronic',
};
const HIP_HOP: Style = {
  ...POP,
  bpm: [72, 112],
  feels: ['machine'],
  swings: [0, 0, 0.5],
  drums: 1,
  kick: '9.23.1343363.122 9..2..5...7..2.1 9.3....6.47....2',
  bass: `${SYNCOPATED} 9.....3...6..... ${HELD}`,
  chords: `${HELD} ${FOUR} ${EIGHTHS} ${SYNCOPATED} 9.....5.3.......`,
  palette: 'urban',
};
const ROCK: Style = {
  ...POP,
  weight: 6,
  bpm: [95, 185],
  feels: ['band', 'machine'],
  swings: [0, 0, 0, 0, 0, 0, 0, 1],
  drums: 1,
  kick: '9.3...4.7.6...2. 9.2...5.2.8...2.',
  hat: `${EIGHTHS} ${EIGHTHS} ${FOUR}`,
  bass: `${EIGHTHS} 9.5.5.6.5.6.5.6.`,
  chords: `${EIGHTHS} ${HELD} 9.4.4.7.3.5.6.5. 9.....9.....9... ${TRESILLO}`,
  palette: 'heavy',
};
const REGGAE: Style = {
  ...POP,
  weight: 5,
  bpm: [66, 102],
  swings: [0, 0.5],
  drums: 1,
  kick: `${BACKBEAT} ${BACKBEAT} ${FOUR} 9.....2.8.2.....`,
  bass: '8.654.437.543.21 3.776.4.4.665.2. 9..66.5.6..55...',
  chords: `${OFFBEATS} ${OFFBEATS} ..99..99..99..99 ..92..97..92..97`,
};
const COUNTRY: Style = {
  ...POP,
  weight: 5,
  bpm: [90, 190],
  feels: ['band'],
  swings: [0, 0, 1],
  drums: 0.65,
  kick: '9.....1.9.......',
  snare: `${BACKBEAT} ${BACKBEAT} 3.3.9.3.3.3.9.3.`,
  hat: `${EIGHTHS} ${FOUR}`,
  bass: '9.......9...1... 9.....2.9...2...',
  chords: `${BACKBEAT} ....9.6.....9.6. 9...9.8.9...9.8. ${EIGHTHS}`,
  syncopation: 0.35,
  palette: 'folk',
};
const SWING: Style = {
  ...COUNTRY,
  bpm: [95, 210],
  swings: [1],
  drums: 0.85,
  kick: '4.....1.2.....1.',
  snare: '..1...2...1.2.2.',
  hat: `9...9.8.9...9.8. 9...9.8.9...9.8. ${BACKBEAT}`,
  bass: `${FOUR} ${FOUR} 9...9.1.9...9.1. 9.......9.....2.`,
  chords: `9.....9......... 3.3.2.5.1.3.2.4. ${FOUR} ..5...5...3...6.`,
  syncopation: 0.6,
  palette: 'jazz',
};
const WALTZ: Style = {
  ...COUNTRY,
  weight: 3,
  bpm: [84, 195],
  beatsPerBar: 3,
  drums: 0.5,
  kick: '9.........1.',
  snare: '....9...9... ........9... ....5.2.8...',
  hat: '9...9...9... 9.9.9.9.9.9. 9...9.8.9...',
  bass: '9.......2.1. 9........... 9.....4.4...',
  chords: '....9...9... ....9.5.9... 9.9.9.9.9.9. 9...9...9... 9...........',
};
const CLASSICAL: Style = {
  ...COUNTRY,
  weight: 3,
  bpm: [64, 150],
  feels: ['rubato', 'rubato', 'band'],
  swings: [0],
  drums: 0,
  bass: `${HELD} 9.......9....... ${FOUR} 9...4...7...4.2. ${EIGHTHS}`,
  chords: `${EIGHTHS} ${SIXTEENTHS} ${FOUR} 999999999999 9.......8....... ..9.9.9...9.9.9.`,
  syncopation: 0,
  palette: 'piano',
};
const CLASSICAL_IN_THREE: Style = { ...WALTZ, feels: CLASSICAL.feels, swings: [0], drums: 0, syncopation: 0 };

// biome-ignore format: one style to a line
export const STYLES: Record<string, Style> = {
  pop: POP, dance: DANCE, hipHop: HIP_HOP, rock: ROCK, reggae: REGGAE, country: COUNTRY, swing: SWING, waltz: WALTZ,
  ballad: { ...POP, weight: 4, bpm: [62, 100], drums: 0.55, feels: ['band'] },
  strummed: { ...POP, weight: 3, drums: 0.2, feels: ['band'], palette: 'folk' },
  synthPop: { ...POP, weight: 6, bpm: [84, 160], feels: ['machine'], palette: 'electronic', bass: `${POP.bass} ${DANCE.bass}`, chords: DANCE.chords },
  disco: { ...DANCE, weight: 3, bpm: [104, 132], feels: POP.feels, palette: 'pop', bass: `${EIGHTHS} ${SYNCOPATED} 9.889.889.889.88` },
  trap: { ...HIP_HOP, weight: 3, bpm: [125, 160], swings: [0], kick: '9..1..4...3.2.2.', snare: '........9.....11', hat: `${EIGHTHS} 9191939191929395` },
  dubstep: { ...DANCE, weight: 2, bpm: [135, 152], kick: '9..1..2...2...1.', snare: '........9.......' },
  breaks: { ...DANCE, weight: 3, bpm: [120, 178], kick: '9.2...2...8..1.. 9.....7...4.....', snare: '....9..3.3..9.12' },
  funk: { ...POP, weight: 4, bpm: [88, 124], kick: HIP_HOP.kick, snare: '.1..9.13.3.18.23', bass: SYNCOPATED, chords: `${SYNCOPATED} 2.43524324435243` },
  metal: { ...ROCK, weight: 4, bpm: [120, 205], kick: `${SIXTEENTHS} ${EIGHTHS} 9.889.889.889.88 ${ROCK.kick}`, chords: `${SIXTEENTHS} 9.889.889.889.88 ${ROCK.chords}` },
  ska: { ...REGGAE, weight: 2, bpm: [104, 175], swings: [0], kick: `${FOUR} ${POP.kick}`, bass: `${FOUR} 9.5.8.5.9.5.8.5.`, chords: OFFBEATS },
  twoStep: { ...COUNTRY, weight: 2, bpm: [88, 140], swings: [0, 0, 0.5], kick: FOUR, snare: OFFBEATS, bass: FOUR, chords: `${OFFBEATS} ..95..95..95..95` },
  ragtime: { ...COUNTRY, weight: 1.5, bpm: [110, 190], drums: 0.1, chords: BACKBEAT, syncopation: 0.6, palette: 'piano' },
  shuffle: { ...POP, weight: 2.5, bpm: [58, 140], swings: [0], kick: '9.2..49.2..3', snare: '...9.....9..', hat: '999999999999 9.99.99.99.9', bass: '9.79.79.79.7 9....59..3.4', chords: '999999999999 9.99.99.99.9 ..9..9..9..9 9.....6.....' },
  dembow: { ...HIP_HOP, weight: 2, bpm: [86, 120], kick: FOUR, snare: '...9..9....9..9.', bass: TRESILLO, chords: `${TRESILLO} ${OFFBEATS}` },
  bossa: { ...SWING, weight: 2, bpm: [105, 160], swings: [0], kick: '9.....8.9.....8.', snare: '8.....8.....8... ..2.7.....8.....', hat: EIGHTHS, bass: '9.....7.9.....7.', chords: '8.2.5.5...7.2.4.' },
  salsa: { ...SWING, weight: 1.5, bpm: [86, 125], swings: [0], kick: '2..7..5.2..7..5.', snare: '9..9...9..9.9... ..9.9...9..9..9.', hat: '9.889.889.889.88', bass: '5..9..9.1..9..9.', chords: '9.88.8.8.8.8.8.8' },
  jazzWaltz: { ...WALTZ, weight: 1.5, bpm: [110, 200], swings: [1], drums: 0.8, palette: 'jazz', syncopation: 0.6, chords: '..8.....8... 9.....8..... 4.4.3.4.4.3.' },
  popInThree: { ...WALTZ, weight: 1.5, drums: 0.8, palette: 'pop' },
  downtempo: { ...POP, weight: 4, bpm: [80, 135], drums: 0.4, feels: ['machine'], chords: `${SYNCOPATED} ${TRESILLO} ${EIGHTHS}`, palette: 'soft' },
  sequencer: { ...DANCE, weight: 4, bpm: [95, 150], drums: 0.2, chords: `${SIXTEENTHS} 9999999999999999 ${EIGHTHS}`, bass: `${HELD} ${EIGHTHS} ${SIXTEENTHS}` },
  boogie: { ...SWING, weight: 2, drums: 0.25, bass: `${EIGHTHS} ${FOUR} 9.......9.......`, chords: `${OFFBEATS} ${BACKBEAT} ${SWING.chords}`, palette: 'piano' },
  compound: { ...CLASSICAL, weight: 2, bpm: [56, 120], kick: '9.....9.....', bass: '9.....9..... 9..9..9..9.. 9.79.79.79.7', chords: '999999999999 .99.99.99.99 9.99.99.99.9' },
  piano: { ...CLASSICAL, weight: 5 },
  orchestra: { ...CLASSICAL, palette: 'orchestra' },
  pianoInThree: { ...CLASSICAL_IN_THREE, weight: 6, palette: 'piano' },
  orchestraInThree: { ...CLASSICAL_IN_THREE, weight: 2, palette: 'orchestra' },
  metronome: { ...DANCE, weight: 3.5, bpm: [60, 180], drums: 1, kick: FOUR, snare: '.', hat: '.', bass: '.', chords: '.' },
};
