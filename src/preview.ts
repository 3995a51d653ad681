import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { stillLayout } from './frames.js';
import { checkOptions, type RunOptions, runOptions, type ShowOptions, showOptions } from './jobs/options.js';
import { openDesk } from './preview/server/desk.js';
import { listenOnLoopback } from './preview/server/http.js';
import { createRoutes, type Routes } from './preview/server/routes.js';
import { stage } from './preview/server/staging.js';

export interface PreviewOptions extends Omit<ShowOptions, 'preset'>, Pick<RunOptions, 'jobs' | 'signal' | 'onNote'> {
  /** A built-in name, or the path of a file, which is followed as it changes. */
  preset?: string;
  /** 0 takes any free one. By default 7924, or any if that is busy. */
  port?: number;
}

export interface Preview {
  url: string;
  /** Stops the server and any render, and removes the temporary files. The signal does the same. */
  close(): Promise<void>;
}

const previewOptions = showOptions.extend({
  ...runOptions.pick({ jobs: true, signal: true, onNote: true }).shape,
  preset: z.string().min(1).optional(),
  port: z.int().min(0).max(65_535).optional(),
});

/** Serves, on loopback, a page that plays a song's show, or the demo's. What the page saves goes to the current folder. */
export async function startPreview(audio?: string, options: PreviewOptions = {}): Promise<Preview> {
  const { port, ...settings } = checkOptions(previewOptions, options);
  stillLayout(settings);
  const stop = new AbortController();
  const run = { jobs: options.jobs, onNote: options.onNote, signal: stop.signal };
  let routes: Routes | undefined;
  const server = createServer((request, response) => {
    if (routes) void routes.handle(request, response);
    else response.writeHead(503, { Refresh: '1' }).end('Listening to the song...');
  });
  const scratch = await mkdtemp(join(tmpdir(), 'swagmusic-preview-'));
  const abort = (): void => stop.abort(options.signal?.reason);
  options.signal?.addEventListener('abort', abort);

  async function close(): Promise<void> {
    options.signal?.removeEventListener('abort', abort);
    stop.abort();
    server.close().closeAllConnections();
    await routes?.finish();
    await rm(scratch, { recursive: true, force: true });
  }

  try {
    options.signal?.throwIfAborted();
    const url = await listenOnLoopback(server, port);
    const desk = await openDesk(audio, options, settings, { run, scratch });
    // What a render would refuse is refused here, before a browser is opened for nothing.
    await stage(desk, desk.choices, []);
    stop.signal.throwIfAborted();
    routes = createRoutes(desk);
    stop.signal.addEventListener('abort', () => void close());
    return { url, close };
  } catch (error) {
    await close();
    throw error;
  }
}
