import type { Command } from 'commander';

export function addPreviewCommand(program: Command): void {
  program.command('preview');
}
