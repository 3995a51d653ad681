import type { Events } from '../protocol.js';
import { fromWire } from '../wire.js';
import { tellProblem } from './messages.js';

const STOPPED = 'The preview has stopped. Start it again, then reload this page.';

/** Sends data or a file to the server, and throws its message if it refuses. */
export async function ask<Reply>(path: string, body: object = {}): Promise<Reply> {
  const isFile = body instanceof Blob;
  const response = await fetch(path, {
    method: 'POST',
    headers: { 'Content-Type': isFile ? 'application/octet-stream' : 'application/json' },
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error(isFile ? 'That could not be read. Drop one audio file.' : STOPPED);
  });
  if (!response.ok) throw new Error(await response.text());
  return fromWire(await response.arrayBuffer());
}

export function follow(listeners: { [Name in keyof Events]: (data: Events[Name]) => void }): void {
  const source = new EventSource('/events');
  for (const [name, listener] of Object.entries(listeners)) {
    source.addEventListener(name, ({ data }) => listener(JSON.parse(data)));
  }
  source.addEventListener('error', () => {
    source.close();
    tellProblem('server', STOPPED);
  });
}
