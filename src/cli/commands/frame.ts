import type { Command } from 'commander';
import type { FrameOptions } from '../../frames.js';
import { addOutputOptions, addShowOptions, type ReportFlags } from '../options.js';
import { drawStills } from '../stills.js';
import { printResult } from '../terminal.js';

export function addFrameCommand(program: Command): void {
  const command = program
    .command('frame')
    .description('draw the frame that `render` shows at one time')
    .argument('<audio>', 'an audio file, or a link')
    .requiredOption('--at <time>', '12.5, 1:05 or 1:02:03.5')
    .option('-o, --output <file>', 'a PNG file', 'frame.png');
  addOutputOptions(addShowOptions(command)).action(
    async (audio: string, { json, quiet, ...options }: FrameOptions & ReportFlags) => {
      const { width, height, frameIndex, seconds } = await drawStills({ quiet }, async (hooks) =>
        (await import('../../frames.js')).renderFrame(audio, { ...options, ...hooks }),
      );
      printResult({ json }, { path: options.output, width, height, frameIndex, seconds }, `${options.output}`);
    },
  );
}
