import type { Random } from '../../src/maths/random.js';
import { PHRASE_BARS } from './chords.js';
import type { Frame } from './melody.js';
import { type Note, type Part, whole } from './music.js';
import type { Style } from './styles.js';

export interface Hit {
  start: number;
  /** Beats until the next hit. */
  gap: number;
  velocity: number;
  /** From 0 to 1, and the same each time the loop comes round. */
  choice: number;
}

/** Draws a loop of one, two or four bars from one of a style's rhythms, and plays it throughout. */
export function loopRhythm(random: Random, { beatsPerBar, beatCount }: Frame, rhythms: string, looseness = 0): Hit[] {
  const chances = [...random.pick(rhythms.split(' '))].map((digit) => (digit === '.' ? 0 : Number(digit) / 9));
  const accent = random.pick([-0.15, 0, 0, 0.1, 0.2, 0.35]);
  const drawBar = (): Omit<Hit, 'gap'>[] =>
    chances.flatMap((chance, step) => {
      const start = (step * beatsPerBar) / chances.length;
      const velocity = (0.7 + 0.3 * chance) * (1 - accent * (start % 1 === 0 ? 0 : 1) - random.between(0, 0.12));
      return random.chance(chance) ? [{ start, velocity, choice: random.next() }] : [];
    });
  const [a, b, c] = [drawBar(), drawBar(), drawBar()];
  const loop = random.pick([[a], [a], [a, b], [a, b], [a, a, a, b], [a, b, a, c]]);
  const hits = Array.from({ length: beatCount / beatsPerBar }, (_, bar) =>
    (random.chance(looseness) ? drawBar() : loop[bar % loop.length]).map((hit) => ({
      ...hit,
      start: bar * beatsPerBar + hit.start,
    })),
  ).flat();
  return hits.map((hit, index) => ({ ...hit, gap: (hits[index + 1]?.start ?? beatCount) - hit.start }));
}

const CRASH = 49;
const TOMS = [50, 48, 47, 45, 43, 41];

/** Kick, snare, cymbals and percussion, with fills that lead into a crash at the start of a phrase. */
export function composeDrums(random: Random, frame: Frame, style: Style): Part[] {
  const isJazz = style.palette === 'jazz';
  const looseness = isJazz ? 0.8 : random.pick([0, 0, 0.2]);
  const play = (rhythms: string, keyOf: (hit: Hit) => number, level: number): Note[] =>
    loopRhythm(random, frame, rhythms, looseness).map((hit) => ({
      start: hit.start,
      length: 1,
      pitch: keyOf(hit),
      velocity: hit.velocity * level,
    }));
  const snare = random.pick([38, 38, 40, 40, 39, 37]);
  const hat = isJazz ? random.pick([51, 51, 59, 42]) : random.pick([42, 42, 42, 42, 44, 46, 51, 54, 69, 70]);
  const opens = random.chance(0.3);
  const kicks = play(style.kick, () => 36, isJazz ? 0.6 : 1);
  let snares = play(style.snare, () => snare, isJazz ? 0.65 : 1);
  const hats = play(style.hat, (hit) => (opens && hit.start % 1 === 0.5 && hit.choice < 0.5 ? 46 : hat), 0.85);
  if (isJazz && style.beatsPerBar === 4) hats.push(...play('.9.9', () => 44, 0.8));
  if (style.hat === '.') return [{ role: 'drums', sound: random.pick([0, 'click', 'click', 'click']), notes: kicks }];
  if (frame.division !== 3 && random.chance(0.35)) {
    const keys = [0, 1, 2].map(() => random.pick([37, 54, 56, 60, 61, 62, 63, 64, 69, 70, 75, 76, 45]));
    const rhythm = random.pick(['3243', '5353', '2.5.']).repeat(frame.beatsPerBar);
    hats.push(...play(rhythm, (hit) => keys[Math.floor(hit.choice * 3)], 0.7));
  }
  const fillChance = random.pick([0, 0.3, 0.7]);
  const crashChance = random.pick([0, 0.4, 0.9]);
  const phraseBeats = PHRASE_BARS * frame.beatsPerBar;
  for (let end = phraseBeats; end <= frame.beatCount; end += phraseBeats) {
    if (random.chance(crashChance)) hats.push({ start: end, length: 1, pitch: CRASH, velocity: 0.9 });
    if (!random.chance(fillChance)) continue;
    const from = end - whole(random, 1, frame.beatsPerBar);
    const usesToms = random.chance(0.5);
    snares = snares.filter((note) => note.start < from || note.start >= end);
    for (let step = 0; step < (end - from) * frame.division; step++) {
      const share = step / frame.division / (end - from);
      const pitch = usesToms ? TOMS[Math.floor(share * TOMS.length)] : snare;
      if (random.chance(0.8))
        snares.push({ start: from + step / frame.division, length: 1, pitch, velocity: 0.7 + 0.2 * share });
    }
  }
  return [kicks, snares, hats].map((notes) => ({ role: 'drums', sound: 0, notes }));
}
