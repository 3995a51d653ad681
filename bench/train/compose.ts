import type { Random } from '../../src/maths/random.js';
import { wrap } from '../../src/maths/scalar.js';
import { createHarmony, PHRASE_BARS } from './chords.js';
import { composeMelody, type Frame } from './melody.js';
import { type Arrangement, logBetween, type Note, type Part, whole } from './music.js';
import { composeDrums, type Hit, loopRhythm } from './rhythms.js';
import { PALETTES, STYLES, type Style } from './styles.js';

const BARS = 32;
const WEIGHTED_STYLES = Object.values(STYLES).flatMap((style) =>
  Array<Style>(Math.round(style.weight * 2)).fill(style),
);

/** A new piece in one of the styles. */
export function compose(random: Random): Arrangement {
  const style = random.pick(WEIGHTED_STYLES);
  const { beatsPerBar } = style;
  const bpm = ((logBetween(random, ...style.bpm) + random.between(...style.bpm)) / 2) * random.between(0.92, 1.08);
  const swingBeats = random.pick(style.swings);
  const isLoopMusic = ['electronic', 'urban', 'heavy'].includes(style.palette);
  const frame: Frame = {
    harmony: createHarmony(random, beatsPerBar, isLoopMusic ? 0.25 : 0.05),
    beatsPerBar,
    beatCount: BARS * beatsPerBar,
    bpm,
    division: style.kick.split(' ')[0].length === 3 * beatsPerBar ? 3 : swingBeats === 1 ? 2 : 4,
  };
  const parts = random.chance(style.drums) ? composeDrums(random, frame, style) : [];
  if (style.bass !== '.') parts.push(...composeBand(random, frame, style));
  if (style.drums > 0) arrangeEntries(random, frame, parts, isLoopMusic ? 0.3 : 0.12);
  if (style.palette === 'piano' && style.drums === 0 && random.chance(0.5)) holdPedal(parts, beatsPerBar);
  const feel = random.pick(style.feels);
  return { bpm, beatsPerBar, hasBars: style.bass !== '.', beatCount: frame.beatCount, feel, swingBeats, parts };
}

export function composeBand(random: Random, frame: Frame, style: Style): Part[] {
  const palette: Record<'bass' | 'chords' | 'lead', Part['sound'][]> = PALETTES[style.palette];
  // Popular music often reaches a chord half a beat early.
  const push = random.chance(style.syncopation * 0.4) ? 0.5 : 0;
  const held = '9'.padEnd(frame.beatsPerBar, '.');
  const parts = [
    composeBass(random, frame, style, random.pick(palette.bass), push),
    composeChords(random, frame, style.chords, random.pick(palette.chords), push),
  ];
  if (random.chance(0.45)) parts.push(composeChords(random, frame, style.chords, random.pick(palette.chords), push));
  if (style.palette !== 'piano' && random.chance(0.35)) {
    parts.push(composeChords(random, frame, held, random.pick(['synth', 16, 48, 49, 50, 52, 88, 89, 91, 95]), 0));
  }
  for (const chance of [0.9, 0.25]) {
    if (random.chance(chance)) parts.push(composeMelody(random, frame, random.pick(palette.lead), style.syncopation));
  }
  return parts;
}

function composeBass(random: Random, frame: Frame, style: Style, sound: Part['sound'], push: number): Part {
  const { harmony, beatsPerBar } = frame;
  const lines: Record<string, (hit: Hit) => number> = {
    roots: () => 0,
    fifths: (hit) => (hit.start % beatsPerBar >= 2 ? -3 : 0),
    octaves: (hit) => (hit.start % 1 === 0.5 ? 7 : 0),
    riff: (hit) => (hit.start % beatsPerBar === 0 ? 0 : [0, 0, 0, 7, 4, 2, -1, -3, 3][Math.floor(hit.choice * 9)]),
    walk: (hit) => (hit.start % beatsPerBar === 0 && random.chance(0.8) ? 0 : random.pick([1, 2, 2, 4, 4, 5, 6, -1])),
  };
  const usual = { jazz: ['walk', 'walk', 'fifths'], folk: ['fifths', 'fifths', 'roots'] }[style.palette as string];
  const line = lines[random.pick(usual ?? ['roots', 'roots', 'riff', 'riff', 'riff', 'octaves', 'fifths'])];
  const legato = random.pick([0.5, 0.8, 0.95, 1]);
  const octave = style.drums === 0 && random.chance(0.7) ? 12 : 0;
  const notes = loopRhythm(random, frame, style.bass, random.pick([0, 0, 0.3])).map((hit) => {
    const root = harmony.degreeAt(hit.start + push);
    const pitch = harmony.pitchOf(root + line(hit));
    const length = Math.min(hit.gap * legato, hit.start % 1 === 0 ? 4 : legato * 1.5);
    return { start: hit.start, length, pitch: (pitch < 28 ? pitch + 12 : pitch) + octave, velocity: hit.velocity };
  });
  return { role: 'bass', sound, notes };
}

/** Block chords, power chords or an arpeggio, whose cycle need not divide the bar. */
function composeChords(random: Random, frame: Frame, rhythms: string, sound: Part['sound'], push: number): Part {
  const { harmony, beatsPerBar } = frame;
  const hits = loopRhythm(random, frame, rhythms, random.pick([0, 0, 0.4]));
  const isPower = sound === 29 || sound === 30;
  const isArpeggio = !isPower && hits.length > frame.beatCount * 1.3 && random.chance(0.6);
  const tones = random.pick([
    [0, 2, 4],
    [0, 2, 4],
    [0, 2, 4, 6],
    [2, 4, 6, 8],
  ]);
  const figure = random.pick([
    [0, 1, 2, 1],
    [0, 2, 1, 2],
    [0, 1, 2, 3],
    [0, 1, 2],
    [0, 1, 2, 3, 2, 1],
    [3, 2, 1, 0],
    [],
  ]);
  const lowest = whole(random, 9, 19);
  const isOffbeat = hits.every((hit) => hit.start % beatsPerBar !== 0);
  const legato = random.pick(isOffbeat ? [0.15, 0.25, 0.4] : isArpeggio ? [0.5, 1, 2, 3] : [0.4, 0.9, 1, 1]);
  const strumBeats = typeof sound === 'number' && sound >= 24 && sound <= 27 ? random.between(0, 0.02) : 0;
  const riffChance = isPower ? random.pick([0, 0.4]) : 0;
  let placeInBar = 0;
  const notes = hits.flatMap((hit, index): Note[] => {
    const isNewBar = Math.floor(hit.start / beatsPerBar) !== Math.floor(hits[index - 1]?.start / beatsPerBar);
    placeInBar = isNewBar ? 0 : placeInBar + 1;
    const root =
      harmony.degreeAt(hit.start + push) + (hit.choice < riffChance && !isNewBar ? Math.floor(hit.choice * 10) : 0);
    const voiced = tones.map((tone) => lowest + wrap(root + tone - lowest, 7)).sort((a, b) => a - b);
    let degrees = isPower ? [root + 7, root + 11] : voiced;
    if (isArpeggio)
      degrees = [[...voiced, voiced[0] + 7][figure[placeInBar % figure.length] ?? Math.floor(hit.choice * 4)]];
    return degrees.map((degree, string) => ({
      start: hit.start + (string - 1) * strumBeats,
      length: Math.min(hit.gap, 4) * legato,
      pitch: harmony.pitchOf(degree),
      velocity: hit.velocity,
    }));
  });
  return { role: 'chords', sound, notes };
}

/** The accompaniment rings on until the bar ends. */
function holdPedal(parts: Part[], beatsPerBar: number): void {
  for (const note of parts.flatMap((part) => (part.role === 'lead' ? [] : part.notes))) {
    note.length = beatsPerBar - (note.start % beatsPerBar);
  }
}

/** Parts come and go by the phrase, and now and then the whole band stops short of the next one. */
function arrangeEntries(random: Random, frame: Frame, parts: Part[], restChance: number): void {
  const sectionBeats = PHRASE_BARS * frame.beatsPerBar * random.pick([1, 2]);
  for (let from = 0; from < frame.beatCount; from += sectionBeats) {
    const end = from + sectionBeats;
    const drumsRest = random.chance(restChance * 0.6);
    const stop = random.chance(0.15) ? end - whole(random, 1, frame.beatsPerBar) + 0.1 : end;
    const resting = parts.filter((part) => (part.role === 'drums' && drumsRest) || random.chance(restChance * 0.7));
    for (const part of parts) {
      const silentFrom =
        resting.includes(part) && resting.length < parts.length ? from - 0.1 : part.role === 'lead' ? end : stop;
      part.notes = part.notes.filter((note) => note.start < silentFrom || note.start >= end - 0.1);
    }
  }
}
