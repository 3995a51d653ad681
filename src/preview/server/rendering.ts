import { resolve } from 'node:path';
import { InputError, messageOf } from '../../errors.js';
import type { Progress } from '../../jobs/progress.js';
import type { Choices, NameTaken, RenderState } from '../protocol.js';
import { type Desk, optionsOf } from './desk.js';
import { claimName, type Naming, saveBeats } from './saving.js';

const EXTENSIONS = ['.mp4', '.mov', '.webm', '.mkv', '.gif'];
const REPORT_MILLISECONDS = 200;

/** Runs one render at a time. */
export interface Rendering {
  state: RenderState;
  start(choices: Choices, naming: Naming): Promise<NameTaken | undefined>;
  /** Settles when its processes are gone. */
  cancel(): Promise<void>;
}

export function createRendering(desk: Desk, onState: (state: RenderState) => void): Rendering {
  let job: { stop: AbortController; ended: Promise<void> } | undefined;
  let reportedAt = 0;

  function report(state: RenderState): void {
    rendering.state = state;
    onState(state);
  }

  const rendering: Rendering = {
    state: { status: 'idle' },
    async start(choices, naming) {
      if (rendering.state.status === 'running') throw new InputError('A render is running. Wait for it, or cancel it.');
      const options = optionsOf(desk, choices);
      const name = await claimName(desk, naming, options.alpha ? ['.mov', ...EXTENSIONS] : EXTENSIONS);
      if (typeof name !== 'string') return name;
      const beats = await saveBeats(desk, choices);
      const { render } = await import('../../render.js');
      const stop = new AbortController();
      function onProgress(progress: Progress): void {
        if (progress.stage === 'draw' && performance.now() - reportedAt < REPORT_MILLISECONDS) return;
        reportedAt = performance.now();
        report({ status: 'running', name: name as string, progress });
      }
      report({ status: 'running', name });
      const ended = render(desk.song.audio, {
        ...options,
        ...(beats ? { beats } : desk.song.tempo),
        ...desk.run,
        output: name,
        force: naming.replace,
        signal: stop.signal,
        onProgress,
      }).then(
        ({ elapsedSeconds }) => report({ status: 'done', path: resolve(name), elapsedSeconds }),
        (error) =>
          report(stop.signal.aborted ? { status: 'cancelled' } : { status: 'failed', message: messageOf(error) }),
      );
      job = { stop, ended };
      return undefined;
    },
    async cancel() {
      job?.stop.abort();
      await job?.ended;
    },
  };
  return rendering;
}
