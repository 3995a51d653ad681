import { request } from 'node:http';
import { join } from 'node:path';
import { fromWire } from '../../src/preview/wire.js';
import { startCli } from '../support/cli.js';
import { ffmpeg } from '../support/media.js';

/** Writes a tone with a click each half second, and a file of those beats beside it. */
export function writeSong(folder, name, seconds) {
  const sound = '0.1*sin(2*PI*220*t)+0.8*sin(2*PI*90*t)*exp(-30*mod(t\\,0.5))';
  ffmpeg('-f', 'lavfi', '-i', `aevalsrc=${sound}:d=${seconds}:s=24000`, join(folder, name));
}

export const steadyBeats = (seconds) =>
  Array.from({ length: 2 * seconds }, (_, beat) => `${beat / 2}\t${(beat % 4) + 1}\n`).join('');

export type Server = Awaited<ReturnType<typeof startServer>>;

/** Starts `swagmusic preview` on a free port, and waits for its address. */
export async function startServer(args, options) {
  const cli = startCli(['preview', ...args, '--port', 0], options);
  const url = await new Promise((started, failed) => {
    cli.child.stdout.on('data', () => cli.printed.stdout.endsWith('\n') && started(cli.printed.stdout.trim()));
    cli.done.then(({ stderr }) => failed(new Error(stderr)));
  });
  const stop = () => {
    cli.child.kill('SIGINT');
    return cli.done;
  };
  return { ...cli, url, stop };
}

/** Unlike `fetch`, it sends the path and the headers as they are given. */
export function send(url, path, { body, ...options } = {}) {
  return new Promise((answered, failed) => {
    request(url, { path, agent: false, ...options }, async (response) => {
      const bytes = Buffer.concat(await response.toArray());
      answered({ status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() });
    })
      .on('error', failed)
      .end(body);
  });
}

export async function post(url, path, data) {
  const headers = { 'Content-Type': 'application/json' };
  const reply = await send(url, path, { method: 'POST', headers, body: JSON.stringify(data) });
  return { ...reply, data: reply.status === 200 ? fromWire(new Uint8Array(reply.bytes).buffer) : undefined };
}

/** The first event of a kind that passes `accept`. */
export async function nextEvent(url, kind, accept = () => true) {
  let unread = '';
  for await (const text of (await fetch(`${url}events`)).body.pipeThrough(new TextDecoderStream())) {
    const events = (unread + text).split('\n\n');
    unread = events.pop();
    for (const [, name, data] of events.map((event) => /^event: (\w+)\ndata: (.*)$/s.exec(event))) {
      if (name === kind && accept(JSON.parse(data))) return JSON.parse(data);
    }
  }
  throw new Error('The server has stopped.');
}
