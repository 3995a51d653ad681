import { Command, CommanderError } from 'commander';
import { InputError, messageOf } from '../errors.js';
import { packageVersion } from '../system/package-files.js';
import { addAnalyzeCommand } from './commands/analyze.js';
import { addDanceCommand } from './commands/dance.js';
import { interruptedStatus } from './terminal.js';

const program = new Command('swagmusic')
  .description('Turns a song into a music video.')
  .version(packageVersion())
  .option('--verbose', 'show the stack trace of an error')
  .exitOverride();

for (const add of [addAnalyzeCommand, addDanceCommand]) add(program);

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const status = interruptedStatus();
  if (status) console.error('swagmusic: interrupted');
  else console.error(program.opts().verbose ? error : `swagmusic: ${messageOf(error)}`);
  return status ?? (error instanceof InputError ? 2 : 1);
}

await program.parseAsync().catch((error) => {
  process.exitCode = report(error);
});
