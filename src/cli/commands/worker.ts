import type { Command } from 'commander';
import type { WorkerOptions } from '../../worker.js';
import { parseNumber } from '../options.js';
import { type TerminalFlags, terminalHooks } from '../terminal.js';

async function runWorkerCommand({ quiet, ...options }: WorkerOptions & TerminalFlags): Promise<void> {
  const { signal, onNote } = terminalHooks({ quiet });
  const drain = new AbortController();
  // The first SIGTERM drains. A second one interrupts, as it does any other command.
  const interrupters = process.listeners('SIGTERM');
  process.removeAllListeners('SIGTERM').once('SIGTERM', () => {
    for (const interrupt of interrupters) process.on('SIGTERM', interrupt);
    drain.abort();
  });
  const { runWorker } = await import('../../worker.js');
  await runWorker({ ...options, signal, drain: drain.signal, onNote });
}

export function addWorkerCommand(program: Command): void {
  program
    .command('worker')
    .description('do the jobs that `render` and `batch` submit with --redis')
    .requiredOption('--redis <url>', 'redis://host:port, or rediss://host:port for TLS')
    .option('--store <folder|s3://bucket>', 'pass files through here instead of through Redis')
    .option('--jobs <n>', 'jobs at a time (default: by cores and memory)', parseNumber)
    .option('--quiet', 'print nothing but errors')
    .action(runWorkerCommand);
}
