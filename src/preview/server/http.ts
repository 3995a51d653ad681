import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../errors.js';
import { errorCode, explainFileError } from '../../system/file-errors.js';

const LOOPBACK = '127.0.0.1';
const USUAL_PORT = 7924;

/** The page may load nothing from elsewhere, and no other page may frame it or load its parts. */
export const SAFETY_HEADERS = {
  'Content-Security-Policy':
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

export class Refusal extends InputError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Gives the page's address. Without a port it takes the usual one, or any if that is busy. */
export async function listenOnLoopback(server: Server, port?: number): Promise<string> {
  const listenOn = (wanted: number): Promise<void> =>
    new Promise((listening, failed) => server.once('error', failed).listen(wanted, LOOPBACK, listening));
  await listenOn(port ?? USUAL_PORT).catch((cause) => {
    if (port === undefined) return listenOn(0);
    const reason = errorCode(cause) === 'EADDRINUSE' ? 'it is in use' : explainFileError(cause);
    throw new InputError(`Cannot listen on port ${port}: ${reason}. Choose another --port, or leave it out.`, {
      cause,
    });
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

/** Any site can send a browser to loopback, directly or through a name of its own that it points there. */
export function checkSender({ headers, socket }: IncomingMessage): void {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = headers;
  const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  const isOwn =
    hosts.includes(host) && (origin ?? `http://${host}`) === `http://${host}` && /^(none|same-origin)$/.test(site);
  if (!isOwn) throw new Refusal(403, `The preview answers only its own page. Open http://${hosts[0]}/ directly.`);
}

/** A request's body. `type` is one that a form on another site cannot send. */
export function bodyOf(request: IncomingMessage, type: string, maxMegabytes: number): IncomingMessage {
  if (request.headers['content-type'] !== type) throw new Refusal(415, `Send ${type}.`);
  // Node reads no more than the stated length.
  const length = Number(request.headers['content-length']);
  if (Number.isNaN(length)) throw new Refusal(411, 'State the length of what is sent.');
  if (length > maxMegabytes * 2 ** 20) throw new Refusal(413, `That is over the limit of ${maxMegabytes} MB.`);
  return request;
}

/** Answers with a file, or with the one range of it that was asked for. */
export async function sendFile(
  request: IncomingMessage,
  response: ServerResponse,
  path: string,
  type: string,
): Promise<void> {
  const { size } = await stat(path);
  const [, first = '', last = ''] = /^bytes=(\d*)-(\d*)$/.exec(request.headers.range ?? '') ?? [];
  const isRange = first !== '' || last !== '';
  const start = first === '' ? Math.max(0, size - Number(last || size)) : Number(first);
  const end = first === '' || last === '' ? size - 1 : Math.min(size - 1, Number(last));
  if (start > end) return void response.writeHead(416, { 'Content-Range': `bytes */${size}` }).end();
  response.writeHead(isRange ? 206 : 200, {
    'Content-Type': type,
    'Content-Length': end - start + 1,
    'Accept-Ranges': 'bytes',
    ...(isRange && { 'Content-Range': `bytes ${start}-${end}/${size}` }),
  });
  await pipeline(createReadStream(path, { start, end }), response);
}
