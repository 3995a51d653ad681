// Where a frame's drawing time goes, by step and by part of the scene, in CPU milliseconds.
// Usage: npx tsx bench/frame-cost.ts AUDIO [--preset NAME] [--set path=value] [--at 60,90] [--size WxH] [--quality NAME]
import { parseArgs } from 'node:util';
import { layoutOf } from '../src/jobs/layout.js';
import { checkOptions, showOptions } from '../src/jobs/options.js';
import { designFor, gatherMaterial, hear, produce } from '../src/jobs/production.js';
import { createPainter, type PaintStep } from '../src/scene/painter.js';
import { kernelModule } from '../src/system/package-files.js';
import { rendererHere } from './headless.js';

const text = { type: 'string' } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    preset: text,
    set: { ...text, multiple: true },
    at: text,
    size: text,
    quality: text,
    character: text,
    mesh: text,
    json: { type: 'boolean' },
  },
});
const { at, json, ...options } = values;
const settings = checkOptions(showOptions, options);
const material = await gatherMaterial(positionals[0], settings, {});
const { show, quality } = produce(
  material,
  await designFor(material, layoutOf(settings), {}),
  await hear(material, {}),
);
const renderer = await rendererHere();
const painter = createPainter(renderer, kernelModule('pixels'), show, quality);
const SAMPLES = 16;
const starts =
  at?.split(',').map(Number) ??
  Array.from({ length: SAMPLES }, (_, index) => (show.score.durationSeconds * (index + 0.5)) / SAMPLES);
const framesEach = Math.ceil(32 / starts.length);

const cpuMilliseconds = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1000;

function measure(): Record<PaintStep, number> {
  const cost = { simulate: 0, scenery: 0, draw: 0, smooth: 0, glow: 0, convert: 0 };
  for (const start of starts) {
    // The first frame at a new time pays for seeking, which a render does once a segment.
    painter.paint(start, 'yuv420p');
    let last = cpuMilliseconds();
    const onStep = (step: PaintStep): void => {
      const now = cpuMilliseconds();
      cost[step] += (now - last) / (starts.length * framesEach);
      last = now;
    };
    for (let frame = 1; frame <= framesEach; frame++) painter.paint(start + frame / 30, 'yuv420p', { onStep });
  }
  return cost;
}

for (const start of starts) painter.paint(start, 'yuv420p');
const { draw, ...steps } = measure();
// Parts are timed within the same frames, by waiting for GL after each draw call.
const parts: Record<string, number> = {};
const gl = renderer.getContext();
for (const part of painter.stage.scene.children) {
  parts[`draw ${part.name}`] = 0;
  part.traverse((object) => {
    let began = 0;
    const { onBeforeRender } = object;
    object.onBeforeRender = (...given) => {
      gl.finish();
      began = cpuMilliseconds();
      onBeforeRender.apply(object, given);
    };
    object.onAfterRender = () => {
      gl.finish();
      parts[`draw ${part.name}`] += (cpuMilliseconds() - began) / (starts.length * (framesEach + 1));
    };
  });
}
measure();
const rows = {
  ...parts,
  'draw, all with clear and read-back': draw,
  ...steps,
  total: draw + Object.values(steps).reduce((sum, cost) => sum + cost),
};
if (json) console.log(JSON.stringify(rows));
else
  for (const [name, cost] of Object.entries(rows)) console.log(`${name.padEnd(36)}${cost.toFixed(1).padStart(6)} ms`);

process.exit();
