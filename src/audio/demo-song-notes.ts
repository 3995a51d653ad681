export const DEMO_BPM = 128;
export const BEAT_SECONDS = 60 / DEMO_BPM;

/** The bar, counted from 0, on which each part starts. */
export const DEMO_FORM = { intro: 0, build: 4, drop: 8, outro: 16, end: 18 } as const;

export interface Note {
  seconds: number;
  lengthSeconds: number;
  /** The token that started it: a pitch such as `Eb5`, or for a drum a strength from 1 to 9. */
  name: string;
}

// A bar is a row of equal steps: a token starts a note, `-` holds it and `.` rests. An empty row is a silent bar.
const times = (count: number, ...bars: string[]): string[] => Array.from({ length: count }, () => bars).flat();

const HOOK = [
  'F5 - . F5 - . Eb5 - C5 . Eb5 - F5 - Ab5 -',
  'F5 - . F5 - . Eb5 - C5 . Ab4 - - . Bb4 -',
  'C5 - . C5 - . Eb5 - C5 . Eb5 - F5 - Ab5 -',
];
const QUESTION = 'G5 - . G5 - . F5 - Eb5 - - - . . C5 Eb5';
const ANSWER = 'Bb5 - . Bb5 - . Ab5 - G5 . Eb5 - G5 - Ab5 G5';
const CLIMB = [
  'F5 - . F5 - . Eb5 - F5 - . F5 - . Eb5 -',
  'F5 - . F5 - . Eb5 - F5 - . F5 - . Ab5 -',
  'Ab5 . Ab5 . Ab5 . Ab5 . Ab5 . Ab5 . Ab5 . Ab5 .',
  'Bb5 Bb5 Bb5 Bb5 Bb5 Bb5 Bb5 Bb5 C6 C6 C6 C6 . . C5 Eb5',
];

function bassBar(low: string, high: string): string {
  return `${low} - ${low} - . . ${low} ${high} . . ${low} - . . ${high} ${low}`;
}

/** One voice of the chords F minor, D flat, A flat and E flat, a bar each. */
function chordVoice(...pitches: string[]): string[] {
  return [...pitches, ...pitches.with(3, `${pitches[3]} - - .`), ...times(2, ...pitches), pitches[0], '-'];
}

/** The song, in F minor. */
export const DEMO_PARTS = {
  lead: [
    ...HOOK,
    QUESTION,
    ...CLIMB,
    ...HOOK,
    QUESTION,
    ...HOOK,
    ANSWER,
    'F5 - - . . . Eb5 . C5 . . . Eb5 . . .',
    'F5 . . .',
  ],
  chords: [
    chordVoice('F3', 'F3', 'Eb3', 'Eb3'),
    chordVoice('C4', 'Db4', 'C4', 'Bb3'),
    chordVoice('F4', 'F4', 'Eb4', 'Eb4'),
    chordVoice('Ab4', 'Ab4', 'Ab4', 'G4'),
  ],
  bass: [
    ...times(DEMO_FORM.drop, ''),
    ...times(2, bassBar('F2', 'F3'), bassBar('Db2', 'Db3'), bassBar('Ab1', 'Ab2'), bassBar('Eb2', 'Eb3')),
    'F2 . . .',
  ],
  kick: [...times(4, '4 3 3 3'), ...times(3, '5 5 5 5'), '5 5 5 .', ...times(8, '9 9 9 9'), '9'],
  clap: [
    ...times(2, ''),
    ...times(2, '. 2 . 2'),
    '3 3 3 3',
    '3 3 3 3 4 4 4 4',
    '4 3 4 3 4 3 5 4 5 4 5 4 5 5 6 5',
    '6 5 6 6 7 6 7 7 8 8 9 9 . . . .',
    ...times(3, '. 9 . 9'),
    '. . . . 9 . . . . . . . 9 . . 6',
    ...times(3, '. 9 . 9'),
    '. . . . 9 . . . . . 6 . 9 . 7 8',
  ],
  closedHat: [...times(7, '. 4 . 4 . 4 . 4'), '', ...times(8, '4 3 . 5 4 3 . 5 4 3 . 5 4 3 . 5'), '. 4 . 3 . 3 . 2'],
  openHat: [...times(DEMO_FORM.drop, ''), ...times(8, '. 9 . 9 . 9 . 9')],
  crash: [...times(DEMO_FORM.drop, ''), '9', '', '', '', '6', '', '', '', '8'],
};

export function barSeconds(bar: number): number {
  return bar * 4 * BEAT_SECONDS;
}

export function notesOf(bars: readonly string[]): Note[] {
  const notes: Note[] = [];
  bars.forEach((bar, barIndex) => {
    const tokens = bar.split(' ');
    const lengthSeconds = barSeconds(1 / tokens.length);
    tokens.forEach((name, step) => {
      const seconds = barSeconds(barIndex + step / tokens.length);
      if (name === '-') notes[notes.length - 1].lengthSeconds += lengthSeconds;
      else if (name !== '.' && name !== '') notes.push({ seconds, lengthSeconds, name });
    });
  });
  return notes;
}

export function hertzOf({ name }: Note): number {
  const semitones = 'C D EF G A B'.indexOf(name[0]) - (name[1] === 'b' ? 1 : 0) + 12 * Number(name.at(-1));
  return 440 * 2 ** ((semitones - 57) / 12);
}
