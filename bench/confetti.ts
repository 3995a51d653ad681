// What confetti costs as its count grows, in CPU milliseconds a frame at 1920x1080.
// Usage: npx tsx bench/confetti.ts [--set path=value] [--counts 1000,10000,100000]
import { parseArgs } from 'node:util';
import { WebGLRenderTarget } from 'three';
import { loadPreset } from '../src/assets/preset-file.js';
import { flockOf } from '../src/scene/confetti/source.js';
import { createPixelWorkspace } from '../src/scene/pixel-kernel.js';
import { createShowScene } from '../src/scene/show-scene.js';
import type { Score } from '../src/score/score.js';
import { createPerformance } from '../src/show/performance.js';
import type { Show } from '../src/show/show.js';
import { kernelModule } from '../src/system/package-files.js';
import { PLAIN_SAFE_AREA } from '../src/video/targets.js';
import { rendererHere } from './headless.js';

const { values } = parseArgs({
  options: {
    set: { type: 'string', multiple: true, default: [] },
    counts: { type: 'string', default: '1000,10000,100000' },
  },
});
const renderer = await rendererHere();
const pixelKernel = kernelModule('pixels');
const [width, height] = [1920, 1080];
const START_SECONDS = 20;
const silence = new Uint8Array();
const score: Score = {
  durationSeconds: 120,
  bpm: 0,
  beatsPerBar: 4,
  beats: [],
  sections: [{ start: 0, end: 120, label: 'A', energy: 1, kind: 'verse' }],
  accents: { onset: [], kick: [], snare: [], hat: [] },
  envelopes: { loudness: silence, bass: silence, mid: silence, treble: silence },
  chart: { firstHop: 0, spectrum: silence, waveform: new Int8Array() },
};
const target = new WebGLRenderTarget(width, height);
renderer.setRenderTarget(target);
renderer.autoClear = false;

/** The median of five rounds of `frames` frames, after one round to warm up. */
function millisecondsEach(frames: number, work: (seconds: number) => void): number {
  const rounds = Array.from({ length: 6 }, (_, round) => {
    const before = process.cpuUsage();
    for (let frame = 0; frame < frames; frame++) work(START_SECONDS + (round * frames + frame) / 30);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / frames;
  });
  return rounds.slice(1).sort((a, b) => a - b)[2];
}

/** A steady fountain of small pieces, on no set. */
async function showOf(count: number): Promise<Show> {
  const set = [`confetti.count=${count}`, 'confetti.fountain.surge=0', 'confetti.size=0.3', ...values.set];
  const { preset } = await loadPreset({ preset: 'confetti', set });
  const assets = { characters: [] };
  return { score, preset, seed: 1, assets, width, height, safeArea: PLAIN_SAFE_AREA, transparent: true };
}

function liveIn(show: Show): number {
  const flock = flockOf({ ...createPerformance(show), floorGloss: undefined });
  flock.moveTo(START_SECONDS);
  return flock.count;
}

const row = (...cells: (string | number)[]): void => console.log(cells.map((cell) => `${cell}`.padStart(14)).join(''));
row('live pieces', 'update ms', 'draw ms', 'draw µs each');
for (const wanted of values.counts.split(',').map(Number)) {
  // A preset's count is approximate, so it is corrected until the live pieces are as many as were asked for.
  const show = await showOf(Math.min(1e6, Math.round((wanted * wanted) / liveIn(await showOf(wanted)))));
  const performance = createPerformance(show);
  const flock = flockOf({ ...performance, floorGloss: undefined });
  const update = millisecondsEach(60, flock.moveTo);
  const stage = createShowScene(performance, createPixelWorkspace(pixelKernel, show));
  const both = millisecondsEach(Math.ceil(20_000 / wanted), (seconds) => {
    stage.update(performance.momentAt(seconds));
    renderer.render(stage.scene, stage.camera);
    renderer.getContext().finish();
  });
  const draw = both - update;
  row(flock.count, update.toFixed(2), draw.toFixed(1), ((1000 * draw) / flock.count).toFixed(2));
  stage.dispose();
}
process.exit();
