// Renders an excerpt of a show through Remotion, and prints its best frame rate as JSON. bench/speed.ts runs it.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { deserialize } from 'node:v8';
import { bundle } from '@remotion/bundler';
import { renderMedia, selectComposition } from '@remotion/renderer';
import { build } from 'esbuild';
import { findProgram } from '../../bin/setup/requirements.js';
import { packageFile } from '../../src/system/package-files.js';

const FRAMES = 48;
const { show, encoderOptions } = deserialize(readFileSync(process.argv[2]));
const work = dirname(process.argv[2]);
const publicDir = join(work, 'public');
mkdirSync(publicDir);
const plain = (_key: string, value: unknown): unknown =>
  ArrayBuffer.isView(value) ? { typed: value.constructor.name, values: [...(value as Uint8Array)] } : value;
writeFileSync(join(publicDir, 'show.json'), JSON.stringify(show, plain));
copyFileSync(packageFile('dist/kernels/pixels.wasm'), join(publicDir, 'pixels.wasm'));

const entryPoint = packageFile('bench/remotion/dist/composition.js');
await build({
  entryPoints: [packageFile('bench/remotion/composition.tsx')],
  outfile: entryPoint,
  bundle: true,
  packages: 'external',
  format: 'esm',
  jsx: 'automatic',
});
const browser = {
  serveUrl: await bundle({
    entryPoint,
    publicDir,
    outDir: join(work, 'bundle'),
    rootDir: packageFile('bench/remotion'),
    enableCaching: false,
  }),
  browserExecutable: findProgram('chromium'),
  chromeMode: 'chrome-for-testing',
  chromiumOptions: { gl: 'swangle' },
  timeoutInMilliseconds: 180_000,
  logLevel: 'error',
} as const;
const composition = await selectComposition({ ...browser, id: 'show' });
const x264 = encoderOptions.slice(encoderOptions.indexOf('-preset'), encoderOptions.indexOf('-color_range'));
const first = Math.floor(composition.durationInFrames / 3);

const results = [];
for (let concurrency = 1; concurrency <= availableParallelism(); concurrency *= 2) {
  let warm: { at: number; frames: number } | undefined;
  await renderMedia({
    ...browser,
    composition,
    concurrency,
    codec: 'h264',
    frameRange: [first, first + FRAMES - 1],
    outputLocation: join(work, `${concurrency}.mp4`),
    ffmpegOverride: ({ args }) =>
      args.includes('libx264') ? [...args.slice(0, -1), ...x264, ...args.slice(-1)] : args,
    // An excerpt would overstate the cost of starting, so the clock starts once every tab has drawn.
    onProgress({ renderedFrames }) {
      if (renderedFrames >= 2 * concurrency) warm ??= { at: performance.now(), frames: renderedFrames };
    },
  });
  if (warm) results.push({ concurrency, fps: (FRAMES - warm.frames) / ((performance.now() - warm.at) / 1000) });
}
console.log(JSON.stringify(results.sort((a, b) => b.fps - a.fps)[0]));
