import type { Command } from 'commander';
import type { RenderOptions } from '../../render.js';
import { addOutputOptions, addVideoOptions, type ReportFlags } from '../options.js';
import { printResult } from '../terminal.js';

export async function runRender(
  audio: string,
  { json, quiet, ...options }: RenderOptions & ReportFlags,
): Promise<void> {
  const [{ render }, { withProgress }] = await Promise.all([import('../../render.js'), import('../progress.js')]);
  const result = await withProgress({ quiet }, (hooks) => render(audio, { ...options, ...hooks }));
  const frameCount = result.outputs.reduce((sum, output) => sum + output.frameCount - output.resumedFrames, 0);
  const pace = `${result.elapsedSeconds.toFixed(1)} s, ${(frameCount / result.elapsedSeconds).toFixed(1)} fps`;
  if (!quiet) console.error(`swagmusic: ${frameCount} frame${frameCount === 1 ? '' : 's'} in ${pace}`);
  printResult({ json }, result, result.outputs.map(({ path }) => path).join('\n'));
}

export function addRenderCommand(program: Command): void {
  const command = program
    .command('render')
    .description('make a music video')
    .argument('<audio>', 'an audio file, or a link')
    .option('-o, --output <file>', ".mp4, .mov, .webm, .mkv, .gif or dir/%05d.png (default: the song's name, as .mp4)");
  addOutputOptions(addVideoOptions(command)).action(runRender);
}
