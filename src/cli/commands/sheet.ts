import type { Command } from 'commander';
import type { SheetOptions } from '../../sheet.js';
import { addExcerptOptions, addOutputOptions, addShowOptions, parseNumber, type ReportFlags } from '../options.js';
import { drawStills } from '../stills.js';
import { printResult } from '../terminal.js';

export function addSheetCommand(program: Command): void {
  const command = program
    .command('sheet')
    .description('draw a contact sheet with time stamps')
    .argument('<audio>', 'an audio file, or a link')
    .option('-o, --output <file>', 'a PNG file', 'sheet.png')
    .option('--count <n>', 'frames, evenly spread (default: 24)', parseNumber)
    .option('--columns <n>', 'frames in a row', parseNumber);
  addOutputOptions(addShowOptions(addExcerptOptions(command))).action(
    async (audio: string, { json, quiet, ...options }: SheetOptions & ReportFlags) => {
      const result = await drawStills({ quiet }, async (hooks) =>
        (await import('../../sheet.js')).renderSheet(audio, { ...options, ...hooks }),
      );
      printResult({ json }, result, result.path);
    },
  );
}
