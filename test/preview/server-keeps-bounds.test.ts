import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Choices } from '../../src/preview/protocol.js';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { nextEvent, post, type Server, send, startServer, steadyBeats, writeSong } from './support.js';

const [parent, temporary] = [scratchFolder(), scratchFolder()];
const cwd = join(parent, 'work');
const read = (name) => readFileSync(join(cwd, name), 'utf8');
let server: Server;
let choices: Choices;

beforeAll(async () => {
  mkdirSync(cwd);
  writeSong(cwd, "it's a song.wav", 30);
  writeFileSync(join(cwd, 'given.beats'), steadyBeats(30));
  writeFileSync(join(cwd, 'look.json'), '{"extends": "classic", "text": {"visible": false}}');
  writeFileSync(join(parent, 'private.lrc'), '[00:01.00]private words');
  const args = ["it's a song.wav", '--preset', 'look.json', '--beats', 'given.beats', '--set', 'stage.glow=0.5'];
  server = await startServer([...args, '--jobs', 1], { cwd, env: { TMPDIR: temporary } });
  ({ choices } = await nextEvent(server.url, 'session'));
});
afterAll(() => server?.stop());

test('it is on loopback, and answers only its own page', async () => {
  const { host, port } = new URL(server.url);
  expect(host).toBe(`127.0.0.1:${port}`);
  const statusWith = async (headers) => (await send(server.url, '/', { headers })).status;
  expect(await statusWith({ Host: `localhost:${port}`, Origin: `http://localhost:${port}` })).toBe(200);
  for (const headers of [
    { Host: `other.example:${port}` },
    { Origin: 'http://other.example' },
    { Origin: 'null' },
    { Origin: 'http://127.0.0.1' },
    { 'Sec-Fetch-Site': 'cross-site' },
    { 'Sec-Fetch-Site': 'same-site' },
  ]) {
    expect(await statusWith(headers)).toBe(403);
  }
  const form = { method: 'POST', headers: { 'Content-Type': 'text/plain' }, body: JSON.stringify({ choices }) };
  expect((await send(server.url, '/command', form)).status).toBe(415);
});

test('it serves no file but the page and the sound', async () => {
  for (const path of ['/look.json', '/../private.lrc', '/sound/../look.json', '/sound/other', '/cli.js', '//']) {
    expect((await send(server.url, path)).status).toBe(404);
  }
});

test('the sound is served in ranges', async () => {
  const get = (Range) => send(server.url, `/sound/${choices.songId}`, { headers: Range && { Range } });
  const { bytes } = await get();
  expect((bytes.length - bytes.indexOf('data') - 8) / 2 / 44_100).toBeCloseTo(30, 3);
  expect(await get('bytes=8-11')).toMatchObject({ status: 206, text: 'WAVE' });
  expect((await get('bytes=-5')).bytes).toEqual(bytes.subarray(-5));
  expect((await get(`bytes=${bytes.length}-`)).status).toBe(416);
});

test('the page cannot name a file to be read', async () => {
  const file = join(parent, 'private.lrc');
  const wishes = [
    { changes: { text: { visible: true, lyricsFile: file } } },
    { changes: { cast: { characters: [{ file }] } } },
    { changes: { extends: file } },
    { look: file },
  ];
  for (const path of ['/stage', '/command', '/save', '/render']) {
    for (const wish of wishes) {
      const { status, text } = await post(server.url, path, { choices: { ...choices, ...wish }, name: 'out' });
      expect([status, text]).toEqual([400, expect.stringMatching(/cannot open|does not exist|not on offer/)]);
    }
  }
});

test('garbage and oversized requests are refused', async () => {
  for (const body of fc.sample(fc.jsonValue(), 15)) {
    expect((await post(server.url, '/stage', body)).status).toBe(400);
    expect((await post(server.url, '/stage', { choices: { ...choices, changes: { camera: [body] } } })).status).toBe(
      400,
    );
  }
  const headers = { 'Content-Type': 'application/json', 'Content-Length': 3 * 2 ** 20 };
  expect((await send(server.url, '/save', { method: 'POST', headers, body: '{}' })).status).toBe(413);
});

test('it writes only in the working folder, replaces a file only when told to, and an input never', async () => {
  for (const name of ['../out.json', join(parent, 'out.json'), 'a/b.json', '..\\out', '.hidden', '', 'look.json']) {
    expect((await post(server.url, '/save', { choices, name, replace: true })).status).toBe(400);
  }
  expect(readdirSync(parent).sort()).toEqual(['private.lrc', 'work']);
  for (const [path, name] of [
    ['/save', 'mine.json'],
    ['/render', 'mine.mp4'],
  ]) {
    writeFileSync(join(cwd, name), 'precious');
    expect((await post(server.url, path, { choices, name: 'mine' })).data).toEqual({ taken: name });
    expect(read(name)).toBe('precious');
  }
  await post(server.url, '/save', { choices, name: 'mine', replace: true });
  expect(JSON.parse(read('mine.json'))).toEqual({ extends: 'look.json', stage: { glow: 0.5 } });
});

test('an edited grid reaches the show and the command, through a beats file that replaces nothing', async () => {
  const edited = { ...choices, seed: 7, gridEdits: [{ kind: 'halve' }, { kind: 'nudge', seconds: 0.02 }] };
  const { score } = (await post(server.url, '/stage', { choices: edited })).data;
  expect([score.bpm, score.beats[1].seconds]).toEqual([60, 1.02]);
  writeFileSync(join(cwd, "it's a song-edited.beats"), 'precious');
  for (const _ of ['first', 'again']) {
    expect((await post(server.url, '/command', { choices: edited })).data.command).toBe(
      String.raw`swagmusic render 'it'\''s a song.wav' --preset look.json --set stage.glow=0.5 --seed 7 --beats 'it'\''s a song-edited-2.beats'`,
    );
  }
  expect(read("it's a song-edited.beats")).toBe('precious');
  expect(read("it's a song-edited-2.beats")).toMatch(/^0\.0200\t1\n1\.0200\t2\n/);
});

test('a dropped file that is not audio is refused by its own name, and the song stays', async () => {
  const headers = { 'Content-Type': 'application/octet-stream' };
  const reply = await send(server.url, '/song?name=../list.mp3', { method: 'POST', headers, body: '#EXTM3U\n' });
  expect([reply.status, reply.text]).toEqual([
    400,
    expect.stringMatching(/^Cannot use the audio list.mp3: it is a playlist/),
  ]);
  expect((await post(server.url, '/stage', { choices })).status).toBe(200);
});

test('a busy port is named', async () => {
  const { port } = new URL(server.url);
  const { status, stderr } = await runCli(['preview', '--port', port], { cwd, env: { TMPDIR: temporary } });
  expect([status, stderr]).toEqual([2, expect.stringContaining(`port ${port}: it is in use`)]);
});

test('a render can be cancelled, and Ctrl-C during another leaves nothing behind', async () => {
  const before = readdirSync(cwd);
  await post(server.url, '/render', { choices, name: 'out.mp4' });
  expect((await post(server.url, '/render', { choices, name: 'other.mp4' })).text).toMatch(/A render is running/);
  await post(server.url, '/cancel', {});
  expect(await nextEvent(server.url, 'render')).toEqual({ status: 'cancelled' });
  await post(server.url, '/render', { choices, name: 'out.mp4' });
  await nextEvent(server.url, 'render', ({ progress }) => progress?.framesDone > 0);
  expect((await server.stop()).status).toBe(130);
  expect(readdirSync(cwd)).toEqual(before);
  expect(readdirSync(temporary)).toEqual([]);
});
