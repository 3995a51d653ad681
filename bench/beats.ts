// Scores the beat tracker on a folder of audio files, each with a .beats file of the same name.
// Usage: npx tsx bench/beats.ts FOLDER [--copies]
import { existsSync, readdirSync } from 'node:fs';
import { extname, join, parse } from 'node:path';
import { parseArgs } from 'node:util';
import { ANALYSIS_RATE, createBeatTracker } from '../src/audio/beats/beat-tracker.js';
import { type GivenBeat, parseBeatsFile } from '../src/audio/beats-file.js';
import { decodeMono } from '../src/audio/decode.js';
import { readUserText } from '../src/system/user-file.js';
import { COPIES, type Copy } from './beats-copies.js';
import { compareTimes, mean, median } from './beats-scoring.js';

interface Result {
  beatF: number;
  /** Absent where the true beats have no bar positions. */
  downbeatF?: number;
  medianErrorMs?: number;
  confidence?: number;
  cpuSeconds: number;
  minutes: number;
}

async function readSamples(path: string): Promise<Float32Array> {
  const chunks: Buffer[] = [];
  await decodeMono(path, (samples) => chunks.push(Buffer.from(samples.slice().buffer)));
  return new Float32Array(new Uint8Array(Buffer.concat(chunks)).buffer);
}

function score(original: Float32Array, truth: GivenBeat[], { speed = 1, alter }: Copy): Result {
  const samples = alter(original.slice());
  const before = process.cpuUsage();
  const tracker = createBeatTracker();
  tracker.push(samples);
  const { beats } = tracker.finish();
  const { user, system } = process.cpuUsage(before);
  const compare = (counts: (beat: GivenBeat) => boolean): ReturnType<typeof compareTimes> =>
    compareTimes(
      truth.filter(counts).map(({ seconds }) => seconds / speed),
      beats.filter(counts).map(({ seconds }) => seconds),
    );
  const { fMeasure, errors } = compare(() => true);
  return {
    beatF: fMeasure,
    downbeatF: truth[0].barPosition ? compare((beat) => beat.barPosition === 1).fMeasure : undefined,
    medianErrorMs: median(errors.map((error) => 1000 * Math.abs(error))),
    confidence: median(beats.map((beat) => beat.confidence)),
    cpuSeconds: (user + system) / 1e6,
    minutes: samples.length / ANALYSIS_RATE / 60,
  };
}

function printRow(name: string, results: Result[]): void {
  const all = (key: keyof Result): number[] => results.flatMap((result) => result[key] ?? []);
  const cells = [
    mean(all('beatF'))?.toFixed(3),
    mean(all('downbeatF'))?.toFixed(3),
    median(all('medianErrorMs'))?.toFixed(1),
    mean(all('confidence'))?.toFixed(2),
    ((mean(all('cpuSeconds')) ?? 0) / (mean(all('minutes')) ?? 1)).toFixed(3),
  ];
  printCells(name, cells);
}

function printCells(name: string, cells: (string | undefined)[]): void {
  console.log(name.padEnd(36) + cells.map((cell = '-') => cell.padStart(12)).join(''));
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { copies: { type: 'boolean' } } });
const [folder] = positionals;
if (!folder) throw new Error('Usage: npx tsx bench/beats.ts FOLDER [--copies]');
const copies = (values.copies ? COPIES : COPIES.slice(0, 1)).map((copy) => ({ copy, results: [] as Result[] }));
printCells('', ['beat F', 'downbeat F', 'error ms', 'confidence', 'CPU s/min']);
for (const file of readdirSync(folder).sort()) {
  const beatsPath = join(folder, `${parse(file).name}.beats`);
  if (extname(file) === '.beats' || !existsSync(beatsPath)) continue;
  const samples = await readSamples(join(folder, file));
  const truth = parseBeatsFile(await readUserText(beatsPath, 'beats file', 16), beatsPath);
  for (const { copy, results } of copies) results.push(score(samples, truth, copy));
  printRow(parse(file).name, copies[0].results.slice(-1));
}
console.log();
for (const { copy, results } of copies) printRow(`All ${results.length}, ${copy.name}`, results);
