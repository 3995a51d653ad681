import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import pLimit from 'p-limit';
import { z } from 'zod';
import { InputError, messageOf } from '../../errors.js';
import { validate } from '../../show/validate.js';
import { packageFile } from '../../system/package-files.js';
import { TARGET_NAMES } from '../../video/targets.js';
import { DETAILS, type Events, MAX_SONG_MEGABYTES } from '../protocol.js';
import { toWire } from '../wire.js';
import { changeSong, type Desk, sessionOf } from './desk.js';
import { bodyOf, checkSender, Refusal, SAFETY_HEADERS, sendFile } from './http.js';
import { createRendering } from './rendering.js';
import { commandFor, savePreset } from './saving.js';
import { stage } from './staging.js';

const MAX_JSON_MEGABYTES = 2;

/** Besides the song's sound, these are the only files that are served. */
const FILES = new Map([
  ['/', ['preview/index.html', 'text/html; charset=utf-8']],
  ['/main.js', ['preview/main.js', 'text/javascript; charset=utf-8']],
  ['/style.css', ['preview/style.css', 'text/css; charset=utf-8']],
  ['/icon.svg', ['preview/icon.svg', 'image/svg+xml']],
  ['/pixels.wasm', ['kernels/pixels.wasm', 'application/wasm']],
]);

const gridEdit = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.enum(['halve', 'double']) }),
  z.strictObject({ kind: z.literal('nudge'), seconds: z.number().min(-60).max(60) }),
  z.strictObject({ kind: z.literal('shiftBar'), beats: z.int().min(-1000).max(1000) }),
]);

const message = z.strictObject({
  choices: z.strictObject({
    songId: z.string(),
    look: z.string(),
    changes: z.record(z.string(), z.unknown()),
    seed: z.number(),
    target: z.enum(TARGET_NAMES).optional(),
    gridEdits: z.array(gridEdit).max(1000),
    detail: z.literal(DETAILS),
  }),
  known: z.array(z.string()).max(2).default([]),
  name: z.string().default(''),
  replace: z.boolean().default(false),
});

export interface Routes {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** Settles when all work has ended. The desk's signal must have been given. */
  finish(): Promise<void>;
}

export function createRoutes(desk: Desk): Routes {
  const pages = new Set<ServerResponse>();
  const inTurn = pLimit(1);
  function announce<Name extends keyof Events>(name: Name, data: Events[Name], to = pages): void {
    for (const page of to) page.write(`event: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
  }
  const rendering = createRendering(desk, (state) => announce('render', state));
  const watching = desk.looks.watch(desk.run.signal, () => announce('session', sessionOf(desk)));
  const actions = new Map<string, (body: z.output<typeof message>) => Promise<unknown>>([
    // A page may ask about the last song before it has heard of the next. That is no fault, and needs no answer.
    ['/stage', async ({ choices, known }) => (choices.songId === desk.song.id ? stage(desk, choices, known) : {})],
    ['/command', ({ choices }) => commandFor(desk, choices)],
    ['/save', ({ choices, ...naming }) => savePreset(desk, choices, naming)],
    ['/render', ({ choices, ...naming }) => rendering.start(choices, naming)],
  ]);

  async function get({ pathname }: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [file, type] = FILES.get(pathname) ?? [];
    if (file) return sendFile(request, response, packageFile(`dist/${file}`), type);
    if (pathname === `/sound/${desk.song.id}`) return sendFile(request, response, desk.song.soundPath, 'audio/wav');
    if (pathname !== '/events') throw new Refusal(404, 'There is nothing here.');
    response.writeHead(200, { 'Content-Type': 'text/event-stream' }).on('close', () => pages.delete(response));
    pages.add(response);
    announce('session', sessionOf(desk), new Set([response]));
    announce('render', rendering.state, new Set([response]));
  }

  async function post({ pathname, searchParams }: URL, request: IncomingMessage): Promise<unknown> {
    if (pathname === '/song') {
      const bytes = bodyOf(request, 'application/octet-stream', MAX_SONG_MEGABYTES);
      return inTurn(async () => {
        if (rendering.state.status === 'running') throw new InputError('Wait for the render, or cancel it, first.');
        await changeSong(desk, { kind: 'dropped', name: searchParams.get('name') ?? '', bytes });
        announce('session', sessionOf(desk));
      });
    }
    const action = actions.get(pathname);
    if (!action && pathname !== '/cancel') throw new Refusal(404, 'There is nothing here.');
    const body = await json(bodyOf(request, 'application/json', MAX_JSON_MEGABYTES)).catch(() => {
      throw new InputError('The request is not JSON.');
    });
    if (!action) return rendering.cancel();
    const checked = validate(message, body, (field) => `The request's field "${field}"`);
    return inTurn(() => action(checked));
  }

  return {
    async handle(request, response) {
      for (const [name, value] of Object.entries(SAFETY_HEADERS)) response.setHeader(name, value);
      try {
        checkSender(request);
        if (!request.url?.startsWith('/')) throw new Refusal(404, 'There is nothing here.');
        const url = new URL(`http://localhost${request.url}`);
        if (request.method === 'GET') return await get(url, request, response);
        if (request.method !== 'POST') throw new Refusal(405, 'Only GET and POST are answered.');
        const parts = toWire((await post(url, request)) ?? {});
        response.writeHead(200, { 'Content-Type': 'application/octet-stream' });
        for (const part of parts) response.write(part);
        response.end();
      } catch (error) {
        if (response.headersSent) return void response.destroy();
        const status = error instanceof Refusal ? error.status : error instanceof InputError ? 400 : 500;
        response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(messageOf(error));
      }
    },
    async finish() {
      await Promise.all([watching, inTurn(() => {})]);
      await rendering.cancel();
    },
  };
}
