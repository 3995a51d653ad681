import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';

export interface PrivateDisplay {
  /** The value for DISPLAY. */
  name: string;
  stop(): Promise<void>;
}

/**
 * The shell stops the server when our end of its input closes, which happens however this process ends, kill -9
 * included. The server ignores the terminal's Ctrl-C, because it has a process group of its own.
 */
const TETHERED_XVFB =
  'Xvfb -displayfd 3 -screen 0 64x64x24 -nolisten tcp -noreset & exec 3>&-; read -r _; kill $!; wait';

/** Starts an X server that nobody sees. It does not keep this process alive. */
export async function startPrivateDisplay(): Promise<PrivateDisplay> {
  const shell = spawn('/bin/sh', ['-c', TETHERED_XVFB], {
    stdio: ['pipe', 'ignore', 'ignore', 'pipe'],
    detached: true,
  });
  const exited = once(shell, 'exit').catch(() => {});
  const [tether, announcements] = [shell.stdin, shell.stdio[3]] as Socket[];
  const stop = async (): Promise<void> => {
    shell.ref();
    tether.destroy();
    await exited;
  };
  const number = await new Promise<string | undefined>((announce) => {
    let text = '';
    announcements.on('data', (chunk) => {
      text += chunk;
      if (text.endsWith('\n')) announce(text.trim());
    });
    announcements.on('close', () => announce(undefined));
  });
  if (number === undefined) {
    await stop();
    throw new Error('Xvfb did not start');
  }
  for (const handle of [shell, tether, announcements]) handle.unref();
  return { name: `:${number}`, stop };
}
