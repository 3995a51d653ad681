import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRandom, type Random } from '../../src/maths/random.js';
import { createHarmony, type Harmony } from './chords.js';
import { composeBand } from './compose.js';
import { composeMelody } from './melody.js';
import { readMidiScore } from './midi-scores.js';
import { type Arrangement, logBetween } from './music.js';
import { STYLES } from './styles.js';

const LIBRARY = '/usr/share/mma/lib';
const BARS = 72;
const NAMES = ['C', 'Db', 'D', 'Eb', 'E', 'F', 'Gb', 'G', 'Ab', 'A', 'Bb', 'B'];
const UNUSED = /68|54|metronome|none|count|intro|ending|ambient|stdlib\/ska|zoom\/reggae/i;
/** The first pattern that a groove's file matches gives its range of tempos. */
const TEMPOS: [RegExp, number, number][] = [
  [
    /fast|quick|vienese|bebop|charleston|broadway|polka|bluegrass|jive|dixie|gypsy|twi|ragtime|showtune|punk|dnb|merengue/,
    140,
    205,
  ],
  [/slow|bal+a?d|lullaby|hymn|128|serenade|trip|mellow/, 64, 100],
  [/hip|rnb|rb|16|funk|fus|soul|bolero/, 82, 120],
  [/techno|trance|house|rave|dance|disco/, 116, 145],
  [/swing|jazz|waltz|band|bog|shuffle|mambo|salsa|mtl|metal|thr|50s|60srock/, 105, 180],
  [/./, 92, 150],
];

export const GROOVE_FILES = readdirSync(LIBRARY, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.mma') && !UNUSED.test(file))
  .sort();

/** Has MMA accompany a new chord chart in the grooves of one library file, and adds a tune. `folder` keeps its output. */
export function accompany(random: Random, file: string, folder: string): Arrangement | undefined {
  const text = readFileSync(join(LIBRARY, file), 'latin1');
  const beatsPerBar = Number(/^\s*Time\s+(\d+)/im.exec(text)?.[1] ?? 4);
  const grooves = [...text.matchAll(/^\s*DefGroove\s+(\S+)/gim)]
    .map((match) => match[1])
    .filter((name) => !/intro|end|fill/i.test(name));
  if (grooves.length === 0 || (beatsPerBar !== 3 && beatsPerBar !== 4)) return undefined;
  const chartRandom = createRandom(0, file);
  const harmonies = Array.from({ length: BARS / 24 }, () => createHarmony(chartRandom, beatsPerBar, 0));
  const harmony: Harmony = {
    degreeAt: (beat) => harmonies[Math.floor(beat / beatsPerBar / 8) % harmonies.length].degreeAt(beat),
    pitchOf: harmonies[0].pitchOf,
  };
  const base = join(folder, file.replaceAll(/\W/g, '-'));
  if (!existsSync(`${base}.mma`)) {
    const bars = Array.from({ length: BARS }, (_, bar) => {
      const chords = Array.from({ length: beatsPerBar }, (_, beat) =>
        chordName(harmony, bar * beatsPerBar + beat, /jazz|swing|blues|bossa/.test(file)),
      );
      const changes = chords.map((chord, beat) => (chord === chords[beat - 1] ? '/' : chord)).join(' ');
      return bar % 8 === 0 ? `Groove ${chartRandom.pick(grooves)}\n${changes}` : changes;
    });
    writeFileSync(`${base}.mma`, [`RndSeed 1\nUse ${join(LIBRARY, file)}`, ...bars, ''].join('\n'));
    try {
      execFileSync('mma', [`${base}.mma`], { stdio: 'ignore' });
    } catch {
      // A few library files do not compile; they leave no MIDI file and are passed over.
    }
  }
  const score = existsSync(`${base}.mid`) ? readMidiScore(`${base}.mid`) : undefined;
  if (!score) return undefined;
  const [, slowest, fastest] = TEMPOS.find(([pattern]) => pattern.test(file)) ?? TEMPOS[0];
  const bpm = logBetween(random, slowest, fastest);
  const swings = /swing|jazz|shuffle|blues|bog|band|bebop|dixie|jive|128/.test(file);
  const frame = { harmony, beatsPerBar, beatCount: BARS * beatsPerBar, bpm, division: swings ? 2 : 4 };
  const style =
    beatsPerBar === 3
      ? STYLES.waltz
      : swings
        ? STYLES.swing
        : random.pick([STYLES.pop, STYLES.funk, STYLES.synthPop, STYLES.rock]);
  const added = score.parts.every((part) => part.role === 'drums')
    ? composeBand(random, frame, style)
    : [
        composeMelody(
          random,
          frame,
          random.pick(['singer', 'singer', 'singer', 0, 11, 22, 26, 40, 56, 65, 66, 71, 73]),
          0.5,
        ),
      ];
  for (const note of swings ? added.flatMap((part) => part.notes) : []) if (note.start % 1 === 0.5) note.start += 0.16;
  const feel = random.pick(['band', 'machine'] as const);
  return { ...score, bpm, beatsPerBar, hasBars: true, feel, parts: [...score.parts, ...added] };
}

function chordName({ degreeAt, pitchOf }: Harmony, beat: number, withSeventh: boolean): string {
  const [root, third, fifth, seventh] = [0, 2, 4, 6].map((tone) => pitchOf(degreeAt(beat) + tone));
  const name = NAMES[root % 12];
  if (fifth - root === 6) return `${name}m7b5`;
  if (third - root === 3) return `${name}${withSeventh ? 'm7' : 'm'}`;
  return withSeventh ? `${name}${seventh - root === 11 ? 'M7' : '7'}` : name;
}
