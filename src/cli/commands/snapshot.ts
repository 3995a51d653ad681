import type { Command } from 'commander';

export function addSnapshotCommand(program: Command): void {
  program.command('snapshot');
}
