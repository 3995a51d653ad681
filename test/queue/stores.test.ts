import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { batch } from '../../src/batch.js';
import { openLink } from '../../src/queue/link.js';
import { getFile, MissingParcels, putFile, removeParcel } from '../../src/queue/parcels.js';
import { KEEP_SECONDS } from '../../src/queue/stores/store.js';
import { hashFile, hashOf } from '../../src/system/cache.js';
import { folderWith, song, TINY } from '../batch/songs.js';
import { startRedis, startWorker, stop } from './farm.js';
import { hasSeaweed, startSeaweed } from './seaweed.js';

const at = folderWith({ 'a.wav': song(220, 2), large: randomBytes(9e6), 'store/notes.txt': '' });
const never = new AbortController().signal;
const redis = await startRedis();

beforeAll(async () => {
  await batch(at('a.wav'), { ...TINY, jobs: 1, outDir: at('local') });
});
afterAll(() => redis.close());

function testStore(store, list) {
  test('a file of several parts comes back whole, or is known to be missing', async () => {
    const link = await openLink({ redis: redis.url, store });
    const parcel = await putFile(link.store, hashOf('large'), at('large'), never);
    await getFile(link.store, parcel, at('copy'), never);
    expect(await hashFile(at('copy'))).toBe(await hashFile(at('large')));
    await link.store.put(`${parcel.name}-1`, Buffer.from('damage'));
    await expect(getFile(link.store, parcel, at('copy'), never)).rejects.toThrow(MissingParcels);
    await removeParcel(link.store, parcel);
    await expect(getFile(link.store, parcel, at('copy'), never)).rejects.toThrow(MissingParcels);
    await link.close();
    expect(await list()).toEqual(['notes.txt']);
  });

  test('what a killed run left expires, and nothing else does', async () => {
    const link = await openLink({ redis: redis.url, store });
    await link.store.put(`${hashOf('left')}-0`, Buffer.from('left'));
    await link.store.sweep();
    expect(await list()).toHaveLength(2);
    // Requests are signed with `new Date()`, which this leaves alone.
    const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + (KEEP_SECONDS + 60) * 1000);
    await link.store.sweep().finally(() => later.mockRestore());
    await link.close();
    expect(await list()).toEqual(['notes.txt']);
  });

  test('a batch through it has the bytes of a local one, and no file passes through Redis', async () => {
    const worker = await startWorker(redis.url, ['--store', store]);
    await redis.client.config('RESETSTAT');
    const outDir = at(hashOf(store));
    await batch(at('a.wav'), { ...TINY, redis: redis.url, store, outDir });
    await stop(worker.child);
    expect(readFileSync(`${outDir}/a.mp4`)).toEqual(readFileSync(at('local/a.mp4')));
    expect(await redis.client.info('commandstats')).not.toContain('cmdstat_unlink');
    expect([await list(), await redis.client.keys('*')]).toEqual([['notes.txt'], []]);
  });
}

describe('a folder', () => {
  testStore(at('store'), () => readdirSync(at('store')));

  test('that is a file is refused', async () => {
    writeFileSync(at('file'), '');
    await expect(openLink({ redis: redis.url, store: at('file') })).rejects.toThrow(/Cannot use the store/);
  });
});

describe.skipIf(!hasSeaweed)('a bucket', () => {
  const seaweed = {};
  beforeAll(async () => {
    Object.assign(seaweed, await startSeaweed());
    Object.assign(process.env, seaweed.env);
    await seaweed.put('notes.txt');
  });
  testStore('s3://videos/farm', () => seaweed.list());

  test('that is not there, or a wrong key, is told at once', async () => {
    await expect(openLink({ redis: redis.url, store: 's3://absent' })).rejects.toThrow(/NoSuchBucket/);
    process.env.AWS_SECRET_ACCESS_KEY = 'wrong';
    await expect(openLink({ redis: redis.url, store: 's3://videos' })).rejects.toThrow(/SignatureDoesNotMatch/);
  });
});
