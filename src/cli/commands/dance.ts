import type { Command } from 'commander';

export function addDanceCommand(program: Command): void {
  program.command('dance <audio>');
}
