import type { Command } from 'commander';
import { collect } from '../options.js';
import { printResult } from '../terminal.js';

interface PresetsFlags {
  set?: string[];
  schema?: boolean;
  json?: boolean;
}

async function showPresets(name: string | undefined, { set, schema, json }: PresetsFlags): Promise<void> {
  const { listPresets, presetJsonSchema, resolvePreset } = await import('../../presets.js');
  if (schema) return printResult({ json: true }, presetJsonSchema(), '');
  if (name !== undefined || set) return printResult({ json: true }, await resolvePreset({ preset: name, set }), '');
  const presets = await listPresets();
  printResult({ json }, presets, presets.map((preset) => `${preset.name.padEnd(10)}${preset.description}`).join('\n'));
}

export function addPresetsCommand(program: Command): void {
  program
    .command('presets')
    .description('list the presets, or print one with every default filled in')
    .argument('[name]', 'a built-in preset or a file')
    .option('--set <path=value>', 'override one preset field; repeatable', collect)
    .option('--schema', 'print the JSON Schema of a preset file')
    .option('--json', 'print the list as JSON')
    .action(showPresets);
}
