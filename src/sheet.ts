import { createCanvas, ImageData } from '@napi-rs/canvas';
import { z } from 'zod';
import { bundledFont } from './assets/fonts/bundled-font.js';
import { InputError } from './errors.js';
import { drawFrames, pngPath, stillLayout } from './frames.js';
import { checkBounds, checkWithinSong } from './jobs/excerpt.js';
import {
  checkOptions,
  type RunOptions,
  runOptions,
  type ShowOptions,
  showOptions,
  type Time,
  timeOption,
} from './jobs/options.js';
import { borrowStudio } from './jobs/warm-studio.js';
import type { Size } from './maths/pinhole.js';
import type { Score } from './score/score.js';
import { writeWholeFile } from './system/output-file.js';
import { formatTime } from './video/timing.js';

export interface SheetOptions extends ShowOptions, RunOptions {
  output: string;
  /** How many frames, evenly spread. 24 by default. */
  count?: number;
  columns?: number;
  from?: Time;
  to?: Time;
}

const SHEET_WIDTH = 1920;
const GAP = 4;
const LABEL_WIDTH = 56;
const LABEL_HEIGHT = 20;

const sheetOptions = showOptions.extend({
  ...runOptions.shape,
  output: pngPath,
  count: z.int().min(1).max(400).default(24),
  columns: z.int().min(1).max(40).optional(),
  from: timeOption.default(0),
  to: timeOption.optional(),
});

/** For a sheet a little wider than tall, with a full last row if one column more or less gives that. */
function columnsFor(count: number, { width, height }: Size): number {
  const best = Math.max(1, Math.round(Math.sqrt((count * 1.2 * height) / width)));
  return [best, best + 1, best - 1].find((columns) => columns > 1 && count % columns === 0) ?? best;
}

/** Writes a contact sheet with time stamps, and gives the times. `size` gives the frames' shape, and their largest size. */
export async function renderSheet(audio: string, options: SheetOptions): Promise<{ path: string; times: number[] }> {
  const { output, count, from, to, ...settings } = checkOptions(sheetOptions, options);
  checkBounds({ from, to });
  const shape = stillLayout(settings);
  const columns = Math.min(count, settings.columns ?? columnsFor(count, shape));
  const scale = Math.min(1, (SHEET_WIDTH / columns - GAP) / Math.max(shape.width, shape.height * 0.6));
  const [width, height] = [shape.width, shape.height].map((side) => Math.max(16, 2 * Math.floor((side * scale) / 2)));
  const [cellWidth, cellHeight] = [Math.max(width, LABEL_WIDTH) + GAP, height + LABEL_HEIGHT + GAP];
  const sheetHeight = Math.ceil(count / columns) * cellHeight + GAP;
  if (sheetHeight > 16_000)
    throw new InputError(`The sheet would be ${sheetHeight} pixels tall. Use more --columns or a lower --count.`);
  const canvas = createCanvas(columns * cellWidth + GAP, sheetHeight);
  const pen = canvas.getContext('2d');
  pen.fillStyle = '#111116';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.font = bundledFont(14, 'regular');
  pen.fillStyle = '#d8d8e4';
  const timesOf = (score: Score): number[] => {
    checkWithinSong('--from', from, score);
    const length = Math.min(to ?? score.durationSeconds, score.durationSeconds) - from;
    return Array.from({ length: count }, (_, index) => from + (length * (index + 0.5)) / count);
  };
  const times: number[] = [];
  await borrowStudio(async (studio) => {
    const [small, request] = [
      { ...settings, size: { width, height } },
      { outputs: [output], timesOf },
    ];
    const { claims, frames } = await drawFrames(audio, small, request, studio, options);
    for await (const frame of frames) {
      const [x, y] = [
        GAP + (times.length % columns) * cellWidth,
        GAP + Math.floor(times.length / columns) * cellHeight,
      ];
      pen.putImageData(new ImageData(new Uint8ClampedArray(frame.data), frame.width, frame.height), x, y);
      pen.fillText(formatTime(frame.seconds, 2), x + 2, y + height + 15, cellWidth - GAP);
      times.push(frame.seconds);
    }
    await writeWholeFile(claims[0], await canvas.encode('png'));
  });
  return { path: output, times };
}
