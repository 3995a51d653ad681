import { once } from 'node:events';
import type { Command } from 'commander';
import type { PreviewOptions } from '../../preview.js';
import { addReportOptions, addShowOptions, parseNumber, type ReportFlags } from '../options.js';
import { printResult, terminalHooks } from '../terminal.js';

async function runPreview(
  audio: string | undefined,
  { json, quiet, ...options }: PreviewOptions & ReportFlags,
): Promise<void> {
  const { signal, onNote } = terminalHooks({ quiet });
  const { startPreview } = await import('../../preview.js');
  const { url, close } = await startPreview(audio, { ...options, signal, onNote });
  onNote('Open this address in a browser. Ctrl-C stops the preview.');
  printResult({ json }, { url }, url);
  if (!signal.aborted) await once(signal, 'abort');
  await close();
  signal.throwIfAborted();
}

export function addPreviewCommand(program: Command): void {
  const command = program
    .command('preview')
    .description('watch, play and tune the show in a browser')
    .argument('[audio]', 'an audio file, or a link (default: the demo song)')
    .option('--port <n>', 'on 127.0.0.1; 0 takes any free one (default: 7924, or any if that is busy)', parseNumber);
  addReportOptions(addShowOptions(command))
    .option('--jobs <n>', 'drawing processes for a render (default: by cores and memory)', parseNumber)
    .action(runPreview);
}
