import { appendFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { startFfmpeg } from '../../src/ffmpeg/run.js';
import { gatherMaterial, hear, produce } from '../../src/jobs/production.js';
import { orderVideos } from '../../src/jobs/video-order.js';
import { createPainter, type Painter } from '../../src/scene/painter.js';
import type { Show } from '../../src/show/show.js';
import { kernelModule } from '../../src/system/package-files.js';
import { type Encoding, frameInput, segmentOptions } from '../../src/video/encoding.js';
import { rendererHere } from '../headless.js';
import { ffmpeg, type Rendered, scratch, timed } from './stopwatch.js';

export interface Source {
  show: Show;
  painter: Painter;
  encoding: Encoding;
}

/** The default show, to be drawn in this process. */
export async function losslessSource(song: string): Promise<Source> {
  const material = await gatherMaterial(song, {}, {});
  const [{ design, encoding }] = await orderVideos(material, {}, 'unused.mp4', {});
  const { show, quality } = produce(material, design, await hear(material, {}));
  return { show, encoding, painter: createPainter(await rendererHere(), kernelModule('pixels'), show, quality) };
}

/** Prime, so that the frames compared fall at every distance from a key frame. */
const PSNR_STEP = 13;

/** PSNR over the Y, U and V planes of a video against the frames that went into it. */
export async function psnrOf({ painter, encoding }: Source, { path, frameCount }: Rendered): Promise<number> {
  const graph = `[1:v]select='not(mod(n,${PSNR_STEP}))',settb=1,setpts=N[seen];[0:v]settb=1,setpts=N[drawn];[seen][drawn]psnr`;
  const output = { url: 'pipe:1', options: ['-an', '-lavfi', graph, '-f', 'null'] };
  const { stdin, done } = await startFfmpeg({
    inputs: [frameInput(encoding), { url: path }],
    output,
    logLevel: 'info',
  });
  for (let frame = 0; frame < frameCount; frame += PSNR_STEP) {
    await new Promise((taken) => stdin.write(painter.paint(frame / 30, 'yuv420p'), taken));
  }
  stdin.end();
  return Number(/PSNR .* average:([\d.]+)/.exec(await done)?.[1]);
}

/** The frame rate of ffmpeg alone, one to a core, encoding frames from all through the song with our settings. */
export async function encoderFloorFps({ show, painter, encoding }: Source): Promise<number> {
  const [stretches, framesEach] = [8, 45];
  const raw = scratch('frames.yuv');
  for (let frame = 0; frame < stretches * framesEach; frame++) {
    const start = (show.score.durationSeconds * (Math.floor(frame / framesEach) + 0.3)) / stretches;
    appendFileSync(raw, painter.paint(start + (frame % framesEach) / 30, 'yuv420p'));
  }
  const encode = (): Promise<{ seconds: number }> =>
    timed(ffmpeg(...(frameInput(encoding).options ?? []), '-i', raw, ...segmentOptions(encoding), scratch('out')));
  const runs = await Promise.all(Array.from({ length: availableParallelism() }, encode));
  return (runs.length * stretches * framesEach) / Math.max(...runs.map(({ seconds }) => seconds));
}
