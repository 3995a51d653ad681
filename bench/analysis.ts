// What listening costs: npx tsx bench/analysis.ts FOLDER
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ANALYSIS_RATE, createBeatTracker } from '../src/audio/beats/beat-tracker.js';
import { decodeMono } from '../src/audio/decode.js';
import { createListener } from '../src/audio/listener.js';

const AUDIO = /\.(mp3|wav|flac|ogg|opus|m4a|aiff?)$/i;
const HOUR_SAMPLES = 3600 * ANALYSIS_RATE;

function timed<Result>(work: () => Result): { result: Result; cpuSeconds: number } {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return { result, cpuSeconds: (user + system) / 1e6 };
}

const folder = process.argv[2];
if (!folder) throw new Error('Usage: npx tsx bench/analysis.ts FOLDER');
const rows = [];
let mix: Float32Array[] = [];
for (const name of readdirSync(folder).filter((file) => AUDIO.test(file))) {
  const chunks: Float32Array[] = [];
  const { sampleCount } = await decodeMono(join(folder, name), (samples) => chunks.push(samples.slice()));
  const minutes = sampleCount / ANALYSIS_RATE / 60;
  const tracking = timed(() => {
    const tracker = createBeatTracker();
    for (const chunk of chunks) tracker.push(chunk);
    return tracker.finish();
  });
  // Given its beats, the listener does not run the tracker.
  const rest = timed(() => {
    const listener = createListener({ given: [{ seconds: 0, barPosition: 1 }, ...tracking.result.beats] });
    for (const chunk of chunks) listener.push(chunk);
    return listener.finish();
  });
  rows.push({
    file: name,
    sections: rest.result.sections.length,
    'beats, CPU s/min': Number((tracking.cpuSeconds / minutes).toFixed(3)),
    'the rest, CPU s/min': Number((rest.cpuSeconds / minutes).toFixed(3)),
  });
  // Ten minutes are enough to go round, and keep the benchmark's own memory out of the figure.
  mix = mix.concat(chunks).slice(0, 3000);
}
console.table(rows);

const hour = timed(() => {
  const listener = createListener();
  for (let pushed = 0, at = 0; pushed < HOUR_SAMPLES; pushed += mix[at].length, at = (at + 1) % mix.length) {
    listener.push(mix[at]);
  }
  return listener.finish();
});
const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
console.log(`An hour of them: ${hour.cpuSeconds.toFixed(1)} CPU s in all, at most ${megabytes} MB.`);
