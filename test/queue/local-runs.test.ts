import { expect, test, vi } from 'vitest';
import { openProducer } from '../../src/batch/producer.js';
import * as library from '../../src/index.js';

const loaded = vi.hoisted(() => []);
vi.mock('../../src/queue/link.js', () => {
  loaded.push('link');
  return { openLink: () => Promise.reject(new Error('opened')) };
});

test('nothing of the queue is loaded until a Redis is named', async () => {
  await (await openProducer({}, { width: 64, height: 36 })).close();
  expect(loaded).toEqual([]);
  await expect(library.runWorker({ redis: 'redis://127.0.0.1:1' })).rejects.toThrow('opened');
  expect(loaded).toEqual(['link']);
});
