import type { Command } from 'commander';

export function addAnalyzeCommand(program: Command): void {
  program.command('analyze <audio>');
}
