import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const ENTRY = fileURLToPath(new URL('../../bin/swagmusic.js', import.meta.url));

/** Starts the built CLI. `done` gives its exit status and all that it printed. */
export function startCli(args, { env = {}, ...options } = {}) {
  const child = spawn(process.execPath, [ENTRY, ...args.map(String)], {
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...process.env, ...env },
    ...options,
  });
  const printed = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (printed.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (printed.stderr += text));
  const done = new Promise((resolve) => child.on('close', (status, signal) => resolve({ status, signal, ...printed })));
  return { child, printed, done };
}

export const runCli = (args, options = {}) => startCli(args, options).done;
