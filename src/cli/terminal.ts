import { createInterface } from 'node:readline/promises';

export interface TerminalFlags {
  quiet?: boolean;
}

/** How the library reaches the person at the terminal. Spread it into a library call's options. */
export interface TerminalHooks {
  signal: AbortSignal;
  onNote(note: string): void;
  confirmReplace?(path: string): Promise<boolean>;
}

const EXIT_STATUS = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 } as const;
const interruption = new AbortController();
let status: number | undefined;

// A reader that has gone away, such as `head`, is no reason to fail or to leave work half done.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

/** The exit status for the signal that stopped the command, if one did. */
export function interruptedStatus(): number | undefined {
  return status;
}

function interrupt(name: keyof typeof EXIT_STATUS): void {
  status ??= EXIT_STATUS[name];
  interruption.abort();
}

export function terminalHooks({ quiet }: TerminalFlags = {}): TerminalHooks {
  for (const name of Object.keys(EXIT_STATUS) as (keyof typeof EXIT_STATUS)[]) process.on(name, interrupt);
  return {
    signal: interruption.signal,
    onNote: (note) => quiet || console.error(`swagmusic: ${note}`),
    confirmReplace: process.stdin.isTTY && process.stderr.isTTY ? (path) => confirm(`Replace ${path}?`) : undefined,
  };
}

export async function confirm(question: string): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr }).on('SIGINT', () =>
    interrupt('SIGINT'),
  );
  try {
    return /^y/i.test(await lines.question(`${question} [y/N] `, { signal: interruption.signal }));
  } catch {
    // Ctrl-D is a no; Ctrl-C ends the command.
    console.error('');
    interruption.signal.throwIfAborted();
    return false;
  } finally {
    lines.close();
  }
}

/** Prints a command's result: as JSON for `--json`, otherwise as `text`. */
export function printResult(flags: { json?: boolean }, result: unknown, text: string): void {
  console.log(flags.json ? JSON.stringify(result, null, 2) : text);
}
