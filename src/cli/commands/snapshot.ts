import type { Command } from 'commander';
import type { SnapshotOptions } from '../../snapshot.js';
import { addReportOptions, addShowOptions, collect, parseNumber, type ReportFlags } from '../options.js';
import { drawStills } from '../stills.js';
import { printResult } from '../terminal.js';

async function runSnapshot(audio: string, { json, quiet, ...options }: SnapshotOptions & ReportFlags): Promise<void> {
  const result = await drawStills({ quiet }, async ({ signal, onNote }) =>
    (await import('../../snapshot.js')).snapshot(audio, { ...options, signal, onNote }),
  );
  printResult({ json }, result, result.frames.map(({ status, path }) => `${status}\t${path}`).join('\n'));
  if (result.passed) return;
  for (const { error } of result.frames) if (error) console.error(`swagmusic: ${error}`);
  console.error('swagmusic: If the frames are right, run this again with --update and commit the goldens.');
  process.exitCode = 1;
}

export function addSnapshotCommand(program: Command): void {
  const command = program
    .command('snapshot')
    .description('compare frames with stored pictures (goldens)')
    .argument('<audio>', 'an audio file, or a link')
    .requiredOption('--at <times>', 'one or more times, with commas: 12.5,1:05', collect)
    .requiredOption('--dir <folder>', 'where the goldens are kept')
    .option('--update', 'replace the goldens that differ, and write those that are missing')
    .option('--name <text>', "what the goldens' names start with (default: the song's name)")
    .option('--threshold <0..1>', 'the colour distance up to which pixels count as the same', parseNumber)
    .option('--tolerance <0..1>', 'the share of pixels that may differ in any one small square', parseNumber);
  addReportOptions(addShowOptions(command)).action(runSnapshot);
}
