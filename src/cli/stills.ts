import type { ReportFlags } from './options.js';
import { type TerminalHooks, terminalHooks } from './terminal.js';

/** Runs a call that draws stills. The drawing process starts at once, while the rest loads, and is gone on return. */
export async function drawStills<T>(flags: ReportFlags, call: (hooks: TerminalHooks) => Promise<T>): Promise<T> {
  const hooks = terminalHooks(flags);
  const { borrowStudio, closeWarmStudios } = await import('../jobs/warm-studio.js');
  try {
    return await borrowStudio((studio) => {
      studio.warmUp();
      return call(hooks);
    });
  } finally {
    await closeWarmStudios();
  }
}
