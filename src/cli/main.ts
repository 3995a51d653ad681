import { Command, CommanderError } from 'commander';
import { InputError, messageOf } from '../errors.js';
import { packageVersion } from '../system/package-files.js';
import { addAnalyzeCommand } from './commands/analyze.js';
import { addBatchCommand } from './commands/batch.js';
import { addDanceCommand } from './commands/dance.js';
import { addDemoCommand } from './commands/demo.js';
import { addDoctorCommand } from './commands/doctor.js';
import { addFrameCommand } from './commands/frame.js';
import { addPresetsCommand } from './commands/presets.js';
import { addPreviewCommand } from './commands/preview.js';
import { addRenderCommand } from './commands/render.js';
import { addSheetCommand } from './commands/sheet.js';
import { addSnapshotCommand } from './commands/snapshot.js';
import { addWorkerCommand } from './commands/worker.js';
import { interruptedStatus } from './terminal.js';

const program = new Command('swagmusic')
  .description('Turns a song into a music video.')
  .version(packageVersion())
  .option('--verbose', 'show the stack trace of an error')
  .exitOverride();

const COMMANDS = [
  addRenderCommand,
  addFrameCommand,
  addSheetCommand,
  addSnapshotCommand,
  addAnalyzeCommand,
  addDanceCommand,
  addBatchCommand,
  addPreviewCommand,
  addWorkerCommand,
  addPresetsCommand,
  addDemoCommand,
  addDoctorCommand,
];
for (const add of COMMANDS) add(program);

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
