// Renders training examples for the beat network.
// Usage: npx tsx bench/train/make-examples.ts WORK_FOLDER MIDI_FOLDER FIRST_SEED COUNT
import { appendFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { BANDS, createBandStream, FRAMES_PER_SECOND, SAMPLE_RATE } from '../../src/audio/beats/bands.js';
import { describeFrames, FEATURES } from '../../src/audio/beats/features.js';
import { createRandom, type Random } from '../../src/maths/random.js';
import { clamp, lastAtOrBefore } from '../../src/maths/scalar.js';
import { beatlessSound, scramble } from './beatless.js';
import { compose } from './compose.js';
import { addInto, shapeLevel } from './effects.js';
import { accompany, GROOVE_FILES } from './grooves.js';
import { readMidiScore } from './midi-scores.js';
import { master, mixBand } from './mix.js';
import { type Arrangement, decibels, logBetween, whole } from './music.js';
import { perform } from './perform.js';
import { openSoundBank } from './sound-bank.js';

const FRAMES = 1000;
const SECONDS = FRAMES / FRAMES_PER_SECOND;
/** After the features come the labels: nearness to a beat, place in the bar, phase within the beat, and pulse. */
const COLUMNS = FEATURES + 4;
const FEATURE_SCALE = 160;
const UNKNOWN = 255;

const [folder, midiFolder, firstSeed, count] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
const bank = openSoundBank(folder);
const scores = readdirSync(midiFolder)
  .sort()
  .flatMap((name) => readMidiScore(join(midiFolder, name)) ?? [])
  .filter(({ bpm, beatCount }) => bpm >= 72 && bpm <= 195 && beatCount >= 96);

function chooseMusic(random: Random): Arrangement {
  const source = random.next();
  if (source < 0.2) return accompany(random, random.pick(GROOVE_FILES), folder) ?? chooseMusic(random);
  if (source > 0.37) return compose(random);
  const score = random.pick(scores);
  const parts = score.parts
    .filter((part) => random.chance(part.role === 'drums' ? 0.8 : 0.92))
    .map((part) =>
      part.role !== 'drums' && random.chance(0.3)
        ? { ...part, sound: random.pick(['synth', whole(random, 0, 87)] as const) }
        : part,
    );
  const feel = parts.some((part) => part.role === 'drums')
    ? random.pick(['machine', 'band'] as const)
    : random.pick(['machine', 'band', 'rubato'] as const);
  return { ...score, parts, feel, bpm: score.bpm * random.between(0.87, 1.13) };
}

function makeExample(random: Random): Uint8ClampedArray {
  const rows = new Uint8ClampedArray(FRAMES * COLUMNS);
  for (let frame = 0; frame < FRAMES; frame++) rows[frame * COLUMNS + FEATURES + 1] = UNKNOWN;
  const samples = random.chance(0.07) ? withoutPulse(random) : addMusic(random, rows);
  master(random, samples);
  const bands = new Float32Array(FRAMES * BANDS);
  let frameCount = 0;
  const stream = createBandStream((row) => bands.set(row, frameCount++ * BANDS));
  stream.push(samples);
  stream.end();
  describeFrames(bands).forEach((value, index) => {
    rows[Math.floor(index / FEATURES) * COLUMNS + (index % FEATURES)] = value * FEATURE_SCALE;
  });
  return rows;
}

function withoutPulse(random: Random): Float32Array {
  if (random.chance(0.65)) return beatlessSound(random, bank, SECONDS * SAMPLE_RATE);
  const { beatSeconds, parts } = perform(random, thin(random, compose(random)), 0, SECONDS);
  return mixBand(random, bank, { beatSeconds, parts: scramble(random, parts, SECONDS) }, SECONDS * SAMPLE_RATE);
}

/** Leaves a few players, as in an intro or a solo. */
function thin(random: Random, music: Arrangement): Arrangement {
  const busy = music.parts.filter((part) => part.role !== 'drums' && part.notes.length >= music.beatCount);
  return busy.length > 0
    ? {
        ...music,
        parts: [...new Set([random.pick(busy), ...random.shuffle(music.parts).slice(0, whole(random, 0, 2))])],
      }
    : music;
}

/** Returns the sound, and writes its labels. Some clips have silence or other sound before or after the music. */
function addMusic(random: Random, rows: Uint8ClampedArray): Float32Array {
  const music = random.chance(0.15) ? thin(random, chooseMusic(random)) : chooseMusic(random);
  const from = random.chance(music.parts.length < 3 ? 0.35 : 0.1) ? logBetween(random, 0.2, 7) : 0;
  const to = random.chance(0.08) ? SECONDS - random.between(1, 7) : SECONDS;
  const performance = perform(random, music, from, to);
  const starts = performance.parts.flatMap((part) => part.notes.map((note) => note.start));
  if (starts.length < 16) return addMusic(random, rows);
  const samples = mixBand(random, bank, performance, SECONDS * SAMPLE_RATE);
  if (random.chance(to - from < SECONDS || music.parts.length < 3 ? 0.5 : 0.12)) {
    const other = beatlessSound(random, bank, samples.length);
    const under = decibels(random.between(-22, -2));
    const outside = random.pick([under, 0.5]);
    shapeLevel(other, (seconds) => (seconds < from || seconds > to ? outside : under));
    addInto(samples, other, 1);
  }
  const { beatSeconds } = performance;
  const [firstNote, lastNote] = [Math.min(...starts), Math.max(...starts)];
  for (let frame = 0; frame < FRAMES; frame++) {
    const seconds = frame / FRAMES_PER_SECOND;
    if (seconds < firstNote - 0.1 || seconds > lastNote + (lastNote > SECONDS - 1 ? 1 : 0.1)) continue;
    const before = clamp(
      lastAtOrBefore(beatSeconds.length, (at) => beatSeconds[at], seconds),
      0,
      beatSeconds.length - 2,
    );
    const phase = (seconds - beatSeconds[before]) / (beatSeconds[before + 1] - beatSeconds[before]);
    const nearest = before + (phase > 0.5 ? 1 : 0);
    const nearness = Math.exp(-0.5 * ((seconds - beatSeconds[nearest]) / 0.022) ** 2);
    const place = music.hasBars ? (nearest % music.beatsPerBar) + (music.beatsPerBar === 3 ? 4 : 0) : UNKNOWN;
    rows.set([nearness * 255, place, phase * 255, 1], frame * COLUMNS + FEATURES);
  }
  return samples;
}

const output = join(folder, `examples-${firstSeed}.bin`);
rmSync(output, { force: true });
for (let seed = Number(firstSeed); seed < Number(firstSeed) + Number(count); seed++) {
  appendFileSync(output, new Uint8Array(makeExample(createRandom(seed, 'example')).buffer));
}
console.log(
  `${output}: ${count} examples, drawing on ${scores.length} MIDI files and ${GROOVE_FILES.length} groove files`,
);
