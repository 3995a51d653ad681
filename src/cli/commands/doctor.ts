import type { Command } from 'commander';
import { printResult } from '../terminal.js';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('say what this machine has, and how to get what it lacks')
    .option('--fix', 'install and build what is missing')
    .option('--json', 'print the findings as JSON')
    .action(async ({ fix, json }: { fix?: boolean; json?: boolean }) => {
      const { examine, mend } = await import('../../doctor.js');
      if (fix) await mend();
      const findings = await examine();
      const ready = findings.every(({ status }) => status !== 'missing');
      const lines = findings.map(({ name, status, detail, fix: remedy }) => {
        return `${status.padEnd(9)}${name.padEnd(13)}${detail}${remedy ? `\n${' '.repeat(22)}fix: ${remedy}` : ''}`;
      });
      printResult({ json }, { ready, findings }, [...lines, ready ? 'Ready to render.' : 'Not ready.'].join('\n'));
      if (!ready) process.exitCode = 1;
    });
}
