import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { builtInPresetNames } from '../../src/assets/preset-file.js';
import { runFfmpeg } from '../../src/ffmpeg/run.js';
import { withoutChart } from '../../src/jobs/drawer-protocol.js';
import { gatherMaterial, hear } from '../../src/jobs/production.js';
import { orderVideos } from '../../src/jobs/video-order.js';
import { planVideo } from '../../src/jobs/video-plan.js';
import { openLink } from '../../src/queue/link.js';
import { putData, putFile } from '../../src/queue/parcels.js';
import { listenedSchema, productionSchema } from '../../src/queue/payloads.js';
import { outcomeSchema, taskSchema } from '../../src/queue/protocol.js';
import { withField } from '../../src/show/preset-fields.js';
import { hashOf } from '../../src/system/cache.js';
import { encodePng } from '../../src/video/png.js';
import { encodeSoundtrack } from '../../src/video/soundtrack.js';
import { folderWith, song } from '../batch/songs.js';
import { eventually, startRedis, startWorker, stop } from './farm.js';

const at = folderWith({
  'a.wav': song(220, 2),
  'a.lrc': '[00:00.20]La la\n',
  'cover.png': encodePng({ width: 8, height: 8, data: new Uint8Array(256).map((_, index) => index * 37) }, 'stored'),
  'mesh.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n',
});
const sound = { channelCount: 1, codec: 'flac', fromSeconds: 0, toSeconds: 1, fadeOut: false, editLists: true };
const never = new AbortController().signal;
let [redis, worker, link, plan, segmentTask] = [];

async function planWith(more) {
  const settings = { size: { width: 64, height: 36 }, title: 'Any "text" at all', ...more };
  const material = await gatherMaterial(at('a.wav'), settings, {});
  const [order] = await orderVideos(material, settings, at('a.mp4'), {});
  return { ...planVideo(order, await hear(material, {})), encoderFingerprint: order.encoderFingerprint };
}

const ship = (data) => putData(link.store, hashOf(data), data);

async function failureOf(task, jobId = hashOf(task)) {
  await link.queue.add('any', task, { jobId, attempts: 3 });
  await eventually(async () => (await link.queue.getJob(jobId)).finishedOn);
  const { failedReason, attemptsMade } = await link.queue.getJob(jobId);
  expect(attemptsMade).toBe(1);
  return failedReason;
}

beforeAll(async () => {
  redis = await startRedis();
  [worker, link] = await Promise.all([startWorker(redis.url), openLink({ redis: redis.url })]);
  plan = await planWith({ preset: 'classic' });
  segmentTask = {
    kind: 'segment',
    production: await ship(plan.production),
    chart: await ship(plan.production.show.score.chart),
    segment: { firstFrame: 0, frameCount: 1, encoding: plan.joining.encoding },
    encoderFingerprint: plan.encoderFingerprint,
  };
});
afterAll(async () => {
  await Promise.all([stop(worker.child), link.close()]);
  await redis.close();
});

test('every look, with text, a cover and a mesh, arrives unchanged', async () => {
  for (const preset of builtInPresetNames()) {
    const more = { preset, cover: at('cover.png'), mesh: at('mesh.obj'), set: ['palette.fromCover=true'] };
    const production = withoutChart((await planWith(more)).production);
    expect(productionSchema.parse(production)).toEqual(production);
  }
});

test.each([
  ['kind', 'shell'],
  ['path', '/tmp/elsewhere'],
  ['chart.name', '../elsewhere'],
  ['segment.encoding.encoder', 'constructor'],
  ['segment.encoding.maxKilobitsPerSecond', '1k -y elsewhere'],
  ['segment.encoding.rate.numerator', '1,movie=elsewhere'],
  ['segment.frameCount', 1e9],
])('a job is refused for %s = %s', async (field, value) => {
  expect(await failureOf(withField(segmentTask, field.split('.'), value))).toContain(`"${field}"`);
});

test('a job whose id is a path is refused', async () => {
  expect(await failureOf(segmentTask, '../elsewhere')).toContain('"id"');
});

test.each([
  ['show.preset.stage.glow', '1.0); discard; (1.0'],
  ['show.assets.characters', [{ materials: [{ cutoff: '1.0); discard; (1.0' }] }]],
  ['show.score.sections', [{ constructor: 1 }]],
])('a production is refused for code in %s', async (field, value) => {
  const production = structuredClone(plan.production);
  const keys = field.split('.');
  keys.slice(0, -1).reduce((inner, key) => inner[key], production)[keys.at(-1)] = value;
  expect(await failureOf({ ...segmentTask, production: await ship(production) })).toContain(`"${field}"`);
});

test('a playlist that is sent as audio or as a segment is not followed', async () => {
  await runFfmpeg({ inputs: [{ url: at('a.wav') }], output: { url: at('private.aac') } });
  const list = `#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n${at('private.aac')}\n#EXT-X-ENDLIST\n`;
  writeFileSync(at('list.m3u8'), `ID3\x03\0\0\0\0\0\x01\0${list}`);
  // Left to itself, ffmpeg reads the other file.
  await encodeSoundtrack({ ...sound, sourcePath: at('list.m3u8') }, at('leaked'));
  const parcel = await putFile(link.store, hashOf(list), at('list.m3u8'), never);
  expect(await failureOf({ kind: 'sound', audio: parcel, sound })).toMatch(/no format that workers take/);
  const { joining, expected } = plan;
  const segments = [{ firstFrame: 0, frameCount: 1, parcel }];
  expect(await failureOf({ kind: 'join', segments, joining, expected, posterSeconds: 0 })).toMatch(
    /not video or sound/,
  );
  expect(worker.ffmpeg.calls(/-c:a flac|-f concat/)).toBe(0);
});

test('garbage is refused by every schema', () => {
  fc.assert(
    fc.property(fc.anything({ withTypedArray: true, withMap: true }), (garbage) => {
      for (const schema of [taskSchema, outcomeSchema, productionSchema, listenedSchema]) {
        expect(schema.safeParse(garbage).success).toBe(false);
      }
    }),
  );
});
