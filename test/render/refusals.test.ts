import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, linkSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.js';
import { clickSong } from '../support/media.js';
import { scratchFolder } from '../support/scratch.js';

const song = clickSong(1);
const files = scratchFolder();
writeFileSync(join(files, 'empty.mp3'), '');
writeFileSync(join(files, 'page.mp3'), '<html>404 Not Found</html>');
symlinkSync(join(files, 'unmounted'), join(files, 'drive'));
execFileSync('mkfifo', [join(files, 'pipe.json')]);

test.each([
  [[join(files, 'missing.mp3')], /missing\.mp3/],
  [[join(files, 'empty.mp3')], /empty\.mp3.*empty/],
  [[join(files, 'page.mp3')], /page\.mp3/],
  [[song, '--size', 'big'], /--size cannot be "big": expected WIDTHxHEIGHT/],
  [[song, '--size', '99999x99999'], /up to 8K/],
  [[song, '--size', '641x360'], /even width and height. Try --size 642x360/],
  [[song, '--fps', '1000'], /--fps .* from 1 to 240/],
  [[song, '--quality', 'bset'], /Did you mean "best"/],
  [[song, '--jobs', '0'], /--jobs cannot be 0/],
  [[song, '--sise', '64x36'], /Did you mean --size/],
  [[song, '--from', '5'], /past the end of the song, which lasts 0:01/],
  [[song, '--from', '0.5', '--to', '0.2'], /--to .* must come after --from/],
  [[song, '--preset', 'clasic'], /Did you mean "classic"/],
  [[song, '--alpha'], /\.mp4 file cannot hold --alpha/],
  [[song, '-o', 'out.avi'], /End it in \.mp4/],
  [[song, '-o', 'out.mp4/'], /names a folder/],
  [[song, '-o', join(files, 'drive/new/out.mp4')], /drive is a link that leads nowhere/],
  [[song, '-o', `new/${'x'.repeat(252)}.mp4`], /name is too long/],
  [[song, '--target', 'youtbe', '--target', 'square'], /Did you mean "youtube"/],
  [[song, '--set', 'dance.styles=rock'], /Write a list as/],
  [[song, '--preset', join(files, 'pipe.json')], /not a regular file/],
  [[song, '--size', '5900x5900', '--target', 'youtube'], /past 8K/],
  [[song, '--fps', '60', '--target', 'tiktok', '-o', 'out.gif'], /A GIF takes 23 to 50/],
  [[song, '--encoder', 'videotoolbox', '--codec', 'vp9'], /cannot make vp9/],
])('%j is refused in a line or two, with status 2 and nothing written', async (args, message) => {
  const cwd = scratchFolder();
  const { status, stdout, stderr } = await runCli(['render', '--quiet', '-o', 'out.mp4', ...args], { cwd });
  expect(stderr).toMatch(message);
  expect(stderr.trim().split('\n').length).toBeLessThanOrEqual(2);
  expect([status, stdout, readdirSync(cwd)]).toEqual([2, '', []]);
});

test('an existing file needs --force, and an input is kept even then, through any link', async () => {
  const cwd = scratchFolder();
  const source = clickSong(1, { name: 'song.mp4' });
  const before = readFileSync(source);
  writeFileSync(join(cwd, 'old.mp4'), 'old');
  symlinkSync(source, join(cwd, 'soft.mp4'));
  linkSync(source, join(cwd, 'hard.mp4'));
  const attempt = (...args) => runCli(['render', source, '--size', '32x18', '--quiet', ...args], { cwd });
  expect(await attempt('-o', 'old.mp4')).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect(readFileSync(join(cwd, 'old.mp4'), 'utf8')).toBe('old');
  for (const name of [source, 'soft.mp4', 'hard.mp4']) {
    expect(await attempt('-o', name, '--force')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('it is an input'),
    });
  }
  expect(readFileSync(source).equals(before)).toBe(true);
  expect(await attempt('-o', 'old.mp4', '--force')).toMatchObject({ status: 0, stdout: 'old.mp4\n', stderr: '' });
});

test('a missing ffmpeg, and an encoder that ffmpeg lacks, are named before any work', async () => {
  const cwd = scratchFolder();
  const missing = await runCli(['render', song, '-o', 'out.mp4'], { cwd, env: { FFMPEG_PATH: join(cwd, 'nothing') } });
  expect(missing).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^swagmusic: Cannot run ffmpeg .* FFMPEG_PATH\.\n$/),
  });
  const lean = join(files, 'ffmpeg-without-vp9');
  writeFileSync(lean, '#!/bin/bash\nexec ffmpeg "$' + '{@/libvpx-vp9/absent}"\n');
  chmodSync(lean, 0o755);
  const lacking = await runCli(['render', song, '-o', 'out.webm'], { cwd, env: { FFMPEG_PATH: lean } });
  expect(lacking).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^swagmusic: This ffmpeg has no libvpx-vp9/),
  });
  expect(existsSync(join(cwd, 'out.webm'))).toBe(false);
});
