import { type Command, InvalidArgumentError } from 'commander';

/** Only turns text into a number: the library checks ranges, so that its callers get the same messages. */
export function parseNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Expected a number.');
  return Number(text);
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addBeatOptions(command: Command): Command {
  return command
    .option('--bpm <n>', 'tempo hint', parseNumber)
    .option('--beats <file>', 'use these beats: seconds, TAB, position in the bar (or Audacity labels)');
}

export function addPresetOptions(command: Command): Command {
  return command
    .option('--preset <name|file>', 'a look: a name from `swagmusic presets`, or a JSON or YAML file (default: swag)')
    .option('--set <path=value>', 'override one preset field; repeatable', collect)
    .option('--seed <n>', 'another number gives another routine (default: 1)', parseNumber);
}

export function addReportOptions(command: Command): Command {
  return command.option('--json', 'print the result as JSON').option('--quiet', 'print no progress or notes');
}

export function addOutputOptions(command: Command): Command {
  return addReportOptions(command.option('--force', 'replace an existing output'));
}
