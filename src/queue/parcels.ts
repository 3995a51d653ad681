import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { deserialize, serialize } from 'node:v8';
import { JobError } from '../errors.js';
import type { Parcel } from './protocol.js';
import type { Store } from './stores/store.js';
import { until } from './waiting.js';

/** Small enough that no part holds Redis up, and that a file of any size passes in bounded memory. */
const PART_BYTES = 4 * 2 ** 20;
const MAX_DATA_BYTES = 2 ** 31;

/** They have expired, were lost with the store or are damaged. Whoever made them can make them again. */
export class MissingParcels extends Error {
  constructor(readonly names: string[]) {
    super('files are missing from the store');
  }
}

const partNames = ({ name, bytes }: Omit<Parcel, 'hash'>): string[] =>
  Array.from({ length: Math.ceil(bytes / PART_BYTES) }, (_, index) => `${name}-${index}`);

export async function removeParcel(store: Store, parcel: Omit<Parcel, 'hash'>): Promise<void> {
  for (const part of partNames(parcel)) await store.remove(part);
}

async function putParts(
  store: Store,
  name: string,
  parts: AsyncIterable<Buffer>,
  signal?: AbortSignal,
): Promise<Parcel> {
  const hash = createHash('sha256');
  let bytes = 0;
  try {
    for await (const part of parts) {
      signal?.throwIfAborted();
      const index = bytes / PART_BYTES;
      bytes += part.length;
      hash.update(part);
      await store.put(`${name}-${index}`, part);
    }
    return { name, bytes, hash: hash.digest('hex').slice(0, 32) };
  } catch (error) {
    await removeParcel(store, { name, bytes }).catch(() => {});
    throw error;
  }
}

/** Cuts chunks of any size into whole parts. */
async function* inParts(chunks: Iterable<Buffer> | AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    rest = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    for (; rest.length >= PART_BYTES; rest = rest.subarray(PART_BYTES)) yield rest.subarray(0, PART_BYTES);
  }
  if (rest.length > 0) yield rest;
}

export function putFile(store: Store, name: string, path: string, signal: AbortSignal): Promise<Parcel> {
  return putParts(store, name, inParts(createReadStream(path, { highWaterMark: PART_BYTES })), signal);
}

/** Plain data, typed arrays included. */
export function putData(store: Store, name: string, data: unknown): Promise<Parcel> {
  return putParts(store, name, inParts([serialize(data)]));
}

async function* partsOf(store: Store, parcel: Parcel, signal: AbortSignal): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  for (const name of partNames(parcel)) {
    const part = await until(store.get(name), signal);
    if (!part) throw new MissingParcels([parcel.name]);
    hash.update(part);
    yield part;
  }
  if (hash.digest('hex').slice(0, 32) !== parcel.hash) throw new MissingParcels([parcel.name]);
}

export function getFile(store: Store, parcel: Parcel, path: string, signal: AbortSignal): Promise<void> {
  return writeFile(path, partsOf(store, parcel, signal));
}

/** What it gives is not to be trusted until it has been validated. */
export async function getData(store: Store, parcel: Parcel, signal: AbortSignal): Promise<unknown> {
  if (parcel.bytes > MAX_DATA_BYTES) throw new JobError("A job's data is over the queue's limit of 2 GB.");
  return deserialize(await buffer(partsOf(store, parcel, signal)));
}
