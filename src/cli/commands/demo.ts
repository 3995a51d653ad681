import type { Command } from 'commander';
import type { RenderOptions } from '../../render.js';
import { addOutputOptions, addVideoOptions, type ReportFlags } from '../options.js';
import { terminalHooks } from '../terminal.js';
import { runRender } from './render.js';

export function addDemoCommand(program: Command): void {
  const command = program
    .command('demo')
    .description('make a video of the built-in song')
    .option('-o, --output <file>', 'as for `render`', 'demo.mp4');
  addOutputOptions(addVideoOptions(command)).action(async (flags: RenderOptions & ReportFlags) => {
    const { withDemoSong } = await import('../../demo.js');
    await withDemoSong((audio) => runRender(audio, flags), terminalHooks(flags).signal);
  });
}
