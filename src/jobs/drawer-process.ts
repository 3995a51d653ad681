// The entry of a child process that owns one GL context and does one task at a time.
import type { WebGLRenderer } from 'three';
import { messageOf, SwagmusicError } from '../errors.js';
import { fileUrl } from '../ffmpeg/run.js';
import { createHeadlessRenderer } from '../gl/context.js';
import { createPainter, type Painter } from '../scene/painter.js';
import { kernelModule } from '../system/package-files.js';
import { pipedFormat, segmentOptions } from '../video/encoding.js';
import { encodeFrames } from '../video/segment-encoder.js';
import { frameSeconds } from '../video/timing.js';
import type { FromDrawer, Segment, ToDrawer } from './drawer-protocol.js';

const pixelKernel = kernelModule('pixels');
let renderer: WebGLRenderer;
let painter: Painter | undefined;
let cancellation = new AbortController();
let busy: Promise<unknown> = Promise.resolve();

function send(message: FromDrawer): void {
  // A parent that has gone is dealt with on `disconnect`.
  process.send?.(message, () => {});
}

function answer(work: Promise<Uint8Array | undefined>): Promise<void> {
  return work.then(
    (pixels) => send({ type: 'done', pixels }),
    (error) =>
      send({
        type: 'failed',
        message: messageOf(error),
        code: error instanceof SwagmusicError ? error.code : undefined,
        stack: error?.stack,
      }),
  );
}

async function open(environment: NodeJS.ProcessEnv): Promise<undefined> {
  renderer = await createHeadlessRenderer(environment);
}

function* framesOf(source: Painter, { firstFrame, frameCount, encoding }: Segment): Generator<Uint8Array> {
  for (let frame = firstFrame; frame < firstFrame + frameCount; frame++) {
    yield source.paint(frameSeconds(frame, encoding.rate), pipedFormat(encoding));
    send({ type: 'frame' });
  }
}

async function perform(
  { task, chart, production }: ToDrawer & { type: 'task' },
  signal: AbortSignal,
): Promise<Uint8Array | undefined> {
  const retired = production && painter;
  if (production) painter = createPainter(renderer, pixelKernel, production.show, production.quality);
  if (!painter) throw new Error('a task came before its production');
  painter.performance.show.score.chart = chart;
  try {
    if (task.kind === 'still') return painter.paint(task.seconds, 'rgba');
    const output = { url: fileUrl(task.path), options: segmentOptions(task.segment.encoding) };
    await encodeFrames(framesOf(painter, task.segment), task.segment.encoding, output, signal);
    return undefined;
  } finally {
    // Disposed of last, so that the new scene finds the old one's shaders still compiled.
    retired?.dispose();
  }
}

process.on('message', (message: ToDrawer) => {
  if (message.type === 'cancel') return cancellation.abort();
  cancellation = new AbortController();
  busy = answer(message.type === 'open' ? open(message.environment) : perform(message, cancellation.signal));
});

// However the parent ends, its channel closes.
process.on('disconnect', () => {
  cancellation.abort();
  void busy.finally(() => process.exit());
});

// A terminal signals the whole group; what happens then is the parent's decision.
for (const name of ['SIGINT', 'SIGHUP'] as const) process.on(name, () => {});
