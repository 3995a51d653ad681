import { extname } from 'node:path';
import { InputError } from '../errors.js';
import { hashOf } from '../system/cache.js';
import { type Claim, checkOutput, type OutputRules } from '../system/output-file.js';
import { type Container, chooseCodec, containerOf } from '../video/containers.js';
import type { Encoding } from '../video/encoding.js';
import { framesPerSecond } from '../video/timing.js';
import { chooseEncoder } from '../video/trial-encode.js';
import { checkBounds } from './excerpt.js';
import { type Layout, layoutOf } from './layout.js';
import { type RunOptions, type VideoSettings, withDefaults } from './options.js';
import { checkSequenceOutput } from './png-sequence.js';
import { type Design, designFor, type Material } from './production.js';

/** One video to be made, with everything checked that can be without listening to the song. */
export interface VideoOrder extends Claim {
  material: Material;
  design: Design;
  settings: VideoSettings;
  container: Container;
  encoding: Encoding;
  encoderFingerprint: string;
  /** A hash of all that the video depends on besides the audio's bytes, the same on any machine and checkout. */
  key: string;
}

/** At 1080p and 30 fps. A little under 12 Mbit/s leaves room for the sound. */
const STANDARD_KILOBITS = 11_000;
const LEAST_KILOBITS = 1500;

function maxKilobits({ width, height, rate, target }: Layout, { quality }: VideoSettings): number {
  const scale = ((width * height) / (1920 * 1080)) ** 0.8 * (framesPerSecond(rate) / 30) ** 0.6;
  const wanted = Math.max(LEAST_KILOBITS, STANDARD_KILOBITS * scale) * (quality === 'best' ? 3 : 1);
  return Math.round(Math.min(wanted, (target?.maxMegabitsPerSecond ?? 800) * 900));
}

/** With several targets, each file carries its target's name: `out.mp4` becomes `out-shorts.mp4`. */
export function outputPaths(
  output: string,
  { target = [] }: VideoSettings,
): { path: string; targetName?: Layout['targetName'] }[] {
  const names = [...new Set(target)];
  if (names.length < 2) return [{ path: output, targetName: names[0] }];
  const extension = extname(output);
  return names.map((targetName) => ({
    targetName,
    path: `${output.slice(0, output.length - extension.length)}-${targetName}${extension}`,
  }));
}

/** Works out the videos that the settings ask for, one for each target. It writes nothing. */
export async function orderVideos(
  material: Material,
  settings: VideoSettings,
  output: string,
  run: RunOptions,
): Promise<VideoOrder[]> {
  checkBounds(settings);
  const { quality, alpha } = withDefaults(settings);
  const { transport = 'raw', encoder, from, to } = settings;
  const container = containerOf(output);
  const codec = chooseCodec(container, settings.codec, alpha);
  const orders: VideoOrder[] = [];
  for (const { path, targetName } of outputPaths(output, settings)) {
    const layout = layoutOf(settings, targetName, container === 'gif');
    const { width, height, rate } = layout;
    if (codec !== 'png' && (width % 2 || height % 2)) {
      throw new InputError(
        `${codec} needs an even width and height. Try --size ${width + (width % 2)}x${height + (height % 2)}.`,
      );
    }
    const wanted = {
      width,
      height,
      rate,
      quality,
      alpha,
      transport,
      maxKilobitsPerSecond: maxKilobits(layout, settings),
    };
    const [design, { encoding, fingerprint }] = await Promise.all([
      designFor(material, layout, run),
      chooseEncoder(wanted, codec, encoder === 'software' ? undefined : encoder),
    ]);
    const key = hashOf(design.key, { container, encoding, from, to });
    orders.push({
      material,
      design,
      settings,
      path,
      replaces: false,
      container,
      encoding,
      encoderFingerprint: fingerprint,
      key,
    });
  }
  return orders;
}

/** The order, with leave to replace a file if the rules give it. */
export async function checkVideoOutput(order: VideoOrder, rules: OutputRules): Promise<VideoOrder> {
  const check = order.container === 'png' ? checkSequenceOutput : checkOutput;
  return { ...order, ...(await check(order.path, { ...rules, inputs: order.material.inputs })) };
}
