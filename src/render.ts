import { z } from 'zod';
import { excerptOf } from './jobs/excerpt.js';
import { makeVideo, type RenderedVideo } from './jobs/make-video.js';
import { checkOptions, type RunOptions, runOptions, type VideoOptions, videoOptions } from './jobs/options.js';
import { gatherMaterial, hear } from './jobs/production.js';
import { using } from './jobs/studio.js';
import { checkVideoOutput, orderVideos, type VideoOrder } from './jobs/video-order.js';
import { type MakerOptions, makerOptions, openMaker } from './open-maker.js';

export interface RenderOptions extends VideoOptions, RunOptions, MakerOptions {
  /** Its extension picks the format. By default the song's name with `.mp4`, in the current folder. */
  output?: string;
}

export interface RenderResult {
  /** One for each target. */
  outputs: RenderedVideo[];
  elapsedSeconds: number;
}

const renderOptions = videoOptions.extend({
  ...runOptions.shape,
  ...makerOptions.shape,
  output: z.string().min(1).optional(),
});

/** Renders a song, given as a path or a link, to a video. An output appears under its name only when it is whole. */
export async function render(audio: string, options: RenderOptions = {}): Promise<RenderResult> {
  const startedAt = performance.now();
  const settings = checkOptions(renderOptions, options);
  const material = await gatherMaterial(audio, settings, options);
  const output =
    settings.output ?? `${material.song.name}.${settings.alpha || settings.codec === 'prores' ? 'mov' : 'mp4'}`;
  const orders: VideoOrder[] = [];
  for (const order of await orderVideos(material, settings, output, options)) {
    orders.push(await checkVideoOutput(order, options));
  }
  return using(await openMaker(options, orders[0].design.layout), async (maker) => {
    const hearing = await hear(material, options);
    // A stretch that one target refuses is refused before another is rendered.
    for (const order of orders) excerptOf(hearing.score, order.design.layout, settings);
    const outputs: RenderedVideo[] = [];
    // Every target is drawn before any is joined, so that the same command can resume an interrupted run.
    const makeFrom = async (index: number): Promise<void> => {
      if (orders[index])
        outputs[index] = await makeVideo(orders[index], hearing, maker, options, () => makeFrom(index + 1));
    };
    await makeFrom(0);
    return { outputs, elapsedSeconds: (performance.now() - startedAt) / 1000 };
  });
}
