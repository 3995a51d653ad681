// Measures the dance on a folder of songs, with three controls that must fail. A .beats file beside a song is used.
// npx tsx bench/dance.ts FOLDER [--seeds N] [--no-controls]
import { existsSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { parseArgs } from 'node:util';
import { ANALYSIS_RATE } from '../src/audio/beats/beat-tracker.js';
import { decodeMono } from '../src/audio/decode.js';
import { listen } from '../src/audio/listen.js';
import { createDance, type Dance } from '../src/dance/dance.js';
import { danceSettings } from '../src/dance/settings.js';
import { createPose } from '../src/dance/skeleton.js';
import type { Score } from '../src/score/score.js';
import { CONTROLS } from './dance/controls.js';
import { FPS, mean, record } from './dance/measures.js';
import type { Bar } from './dance/rhythm.js';
import { steadyScore } from './dance/steady-score.js';
import { judge, type Result } from './dance/targets.js';

const AUDIO = /\.(mp3|ogg|opus|flac|wav|m4a|aac|aiff?)$/i;
const BLOCK_SECONDS = 0.01;

/** Loudness is the RMS of the samples themselves, not the levelled envelope that the dancer follows. */
async function barsOf(path: string, { beats }: Score): Promise<Bar[]> {
  const powers: number[] = [];
  const blockSamples = BLOCK_SECONDS * ANALYSIS_RATE;
  let count = 0;
  await decodeMono(path, (samples) => {
    for (const sample of samples) {
      const block = Math.floor(count++ / blockSamples);
      powers[block] = (powers[block] ?? 0) + (sample * sample) / blockSamples;
    }
  });
  const lines = beats.filter(({ barPosition }) => barPosition === 1).map(({ seconds }) => seconds);
  return lines.slice(1).map((end, index) => ({
    start: lines[index],
    end,
    loudness: Math.sqrt(mean(powers.slice(lines[index] / BLOCK_SECONDS, end / BLOCK_SECONDS))),
  }));
}

/** Seconds to choreograph four minutes and pose them at 60 Hz. CPU time includes the compiler's own threads. */
function timeFourMinutes(): string {
  const score = steadyScore(120, 120);
  const [before, started] = [process.cpuUsage(), performance.now()];
  const [dance, pose] = [createDance(score, danceSettings.parse({}), 1), createPose()];
  for (let frame = 0; frame < score.durationSeconds * FPS; frame++) dance.poseAt(0, frame / FPS, pose);
  const { user, system } = process.cpuUsage(before);
  return `${((performance.now() - started) / 1000).toFixed(2)} s (${((user + system) / 1e6).toFixed(2)} s of CPU)`;
}

function cell({ name, value, met }: Result): string {
  const text = value.toFixed(Number.isInteger(value) || Math.abs(value) >= 20 || name === 'peak ms' ? 0 : 2);
  return (met === undefined ? `(${text})` : met ? text : `!${text}`).padStart(9);
}

const { values, positionals } = parseArgs({
  options: { seeds: { type: 'string', default: '1' }, 'no-controls': { type: 'boolean' } },
  allowPositionals: true,
});
const [folder] = positionals;
if (!folder) throw new Error('Usage: npx tsx bench/dance.ts FOLDER [--seeds N] [--no-controls]');

console.log(`Four minutes take ${timeFourMinutes()} cold, and ${timeFourMinutes()} warm.\n`);
const failures: string[] = [];
let hasHeader = false;
for (const file of readdirSync(folder).filter((name) => AUDIO.test(name))) {
  const [path, beats] = [join(folder, file), join(folder, `${parse(file).name}.beats`)];
  const { score } = await listen(path, { beats: existsSync(beats) ? beats : undefined });
  const bars = await barsOf(path, score);
  const measure = (label: string, dance: Dance, shouldPass: boolean): void => {
    const results = judge(record(dance, score.durationSeconds), score, bars);
    if (!hasHeader) {
      hasHeader = true;
      console.log(''.padEnd(44) + results.map(({ name }) => name.padStart(9)).join(''));
    }
    const song = `${parse(file).name.slice(0, 26).padEnd(27)}${score.bpm.toFixed(0).padStart(3)}`;
    console.log(`${song}  ${label.padEnd(12)}${results.map(cell).join('')}`);
    if (results.every(({ met }) => met !== false) !== shouldPass) failures.push(`${file} (${label})`);
  };
  for (let seed = 1; seed <= Number(values.seeds); seed++) {
    measure(`seed ${seed}`, createDance(score, danceSettings.parse({}), seed), true);
  }
  if (values['no-controls']) continue;
  const classic = createDance(score, danceSettings.parse({ engine: 'classic' }), 1);
  for (const [label, control] of Object.entries({ classic, ...CONTROLS })) measure(label, control, false);
}
console.log('\n! misses its target; ( ) has no target for this song.');
console.log(
  failures.length ? `Not as expected: ${failures.join(', ')}` : 'Every dance passes and every control fails.',
);
process.exitCode = failures.length ? 1 : 0;
