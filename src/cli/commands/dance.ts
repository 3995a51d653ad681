import type { Command } from 'commander';
import type { DanceOptions } from '../../export-dance.js';
import { addBeatOptions, addExcerptOptions, addOutputOptions, addPresetOptions, type ReportFlags } from '../options.js';
import { printResult, terminalHooks } from '../terminal.js';

export function addDanceCommand(program: Command): void {
  const command = program
    .command('dance')
    .description('export the dance as a motion file, for Blender and game engines')
    .argument('<audio>', 'an audio file, or a link')
    .option('-o, --output <file>', 'a .json, .bvh or .glb file', 'motion.json')
    .option('--fps <rate>', 'frames a second: 24, 29.97, 30000/1001 (default: 60)');
  addOutputOptions(addExcerptOptions(addBeatOptions(addPresetOptions(command)))).action(
    async (audio: string, { json, quiet, ...options }: DanceOptions & ReportFlags) => {
      const { exportDance } = await import('../../export-dance.js');
      const result = await exportDance(audio, { ...options, ...terminalHooks({ quiet }) });
      printResult({ json }, result, result.path);
    },
  );
}
