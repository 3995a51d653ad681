import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runCli, startCli } from '../support/cli.js';
import { folderWith, manifestIn, song, statuses, TINY_FLAGS } from './songs.js';

const command = (source, ...more) => ['batch', source, '--out-dir', 'out', '--jobs', 1, ...TINY_FLAGS, ...more];

test('a batch goes on past broken tracks, makes what render makes, and skips it the next time', async () => {
  const server = createServer((_, response) => response.end(song(300)));
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => server.close());
  const host = `127.0.0.1:${server.address().port}`;
  const list = `bad.mp3\na.wav\ngone.mp3\nhttp://me:secret@${host}/far.wav?key=secret`;
  const at = folderWith({ 'a.wav': song(), 'bad.mp3': 'not audio', 'l.m3u': list });
  const run = () => runCli(command('l.m3u', '--junit', 'out/junit.xml', '--json'), { cwd: at() });

  const first = await run();
  expect(first.status).toBe(1);
  expect(first.stderr).toMatch(/failed bad\.mp4.*failed gone\.mp4.*rendered a\.mp4/s);
  expect(manifestIn(at('out')).version).toBe(1);
  expect(manifestIn(at('out')).tracks).toMatchObject([
    { input: 'bad.mp3', output: 'bad.mp4', status: 'failed', error: expect.stringMatching(/bad\.mp3/) },
    { input: 'a.wav', output: 'a.mp4', status: 'rendered', error: null },
    { input: 'gone.mp3', status: 'failed', error: expect.stringMatching(/no such file/) },
    { input: `http://${host}/far.wav`, output: 'far.mp4', status: 'rendered' },
  ]);
  const reports = ['junit.xml', 'index.html', 'manifest.json'].map((name) => readFileSync(at(`out/${name}`), 'utf8'));
  expect(reports[0]).toMatch(/tests="4" failures="2"/);
  expect([...reports, first.stdout, first.stderr].join()).not.toMatch(/secret/);
  await runCli(['render', 'a.wav', ...TINY_FLAGS], { cwd: at() });
  expect(readFileSync(at('out/a.mp4')).equals(readFileSync(at('a.mp4')))).toBe(true);

  rmSync(at('out/posters'), { recursive: true });
  const { tracks } = JSON.parse((await run()).stdout);
  expect(tracks.map(({ status }) => status)).toEqual(['failed', 'skipped', 'failed', 'skipped']);
  expect(readFileSync(at(`out/${tracks[1].video.poster}`)).toString('hex', 0, 3)).toBe('ffd8ff');
});

test('bad usage exits 2 and writes nothing', async () => {
  const at = folderWith({ 'a.wav': song() });
  const { status, stderr } = await runCli(command('a.wav', '--shard', '3/2'), { cwd: at() });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/--shard cannot be "3\/2"/)]);
  expect(existsSync(at('out'))).toBe(false);
});

test('Ctrl-C leaves a manifest of exactly the finished videos', async () => {
  const at = folderWith({
    'a.wav': song(),
    'b.wav': song(300, 10),
    'l.yaml': '- a.wav\n- {input: b.wav, size: 1920x1080, fps: 240}',
  });
  const { child, printed, done } = startCli(command('l.yaml'), { cwd: at() });
  await vi.waitUntil(() => printed.stderr.includes('rendered a.mp4') || child.exitCode !== null, { timeout: 150_000 });
  child.kill('SIGINT');
  expect((await done).status).toBe(130);
  expect(statuses(manifestIn(at('out')))).toEqual({ 'a.mp4': 'rendered' });
  expect(readdirSync(at('out')).sort()).toEqual(['a.mp4', 'index.html', 'manifest.json', 'posters']);
});
