import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { render, renderFrame } from '../../src/index.js';
import { clickNear, clickSong, decodeFrames, decodeSound, meanDifference, probe } from '../support/media.js';
import { scratchFolder } from '../support/scratch.js';

const song = clickSong(2.2);
const flat = (color) => ({
  stage: { background: { color } },
  cast: { visible: false },
  text: { visible: false },
  confetti: { mode: 'off' },
});

async function rendered(name, options = {}, audio = song) {
  const output = join(scratchFolder(), name);
  await render(audio, { size: '64x36', fps: 10, jobs: 1, output, ...options });
  return output;
}

test('the default is H.264 High in tagged BT.709 with AAC, ready to stream, both starting at zero', async () => {
  const path = await rendered('out.mp4', { size: undefined, fps: undefined, to: 0.3, title: 'A "song" = 100%' });
  const { video, audio, streams, format } = probe(path);
  expect(streams).toHaveLength(2);
  expect(video).toMatchObject({
    codec_name: 'h264',
    profile: 'High',
    pix_fmt: 'yuv420p',
    width: 1920,
    height: 1080,
    r_frame_rate: '30/1',
  });
  expect(video).toMatchObject({
    color_space: 'bt709',
    color_primaries: 'bt709',
    color_transfer: 'bt709',
    color_range: 'tv',
  });
  expect(audio).toMatchObject({ codec_name: 'aac', profile: 'LC', sample_rate: '48000', channels: 2 });
  expect([video.start_pts, audio.start_pts, video.nb_read_packets]).toEqual([0, 0, '9']);
  expect(format.tags.title).toBe('A "song" = 100%');
  const bytes = readFileSync(path);
  expect(bytes.indexOf('moov')).toBeLessThan(bytes.indexOf('mdat'));
});

test.each([
  ['raw', '#ff0000', [255, 0, 0]],
  ['raw', '#20c060', [32, 192, 96]],
  ['png', '#ff0000', [255, 0, 0]],
])('over the %s transport %s decodes within 3 levels', async (transport, color, expected) => {
  const [frame] = decodeFrames(await rendered('out.mp4', { preset: flat(color), transport, to: 0.3 }));
  for (const [channel, level] of expected.entries())
    expect(Math.abs(frame[4000 + channel] - level)).toBeLessThanOrEqual(3);
});

describe.each([
  ['out.mp4', 'hevc', 'hevc', 'aac'],
  ['out.mp4', 'av1', 'av1', 'aac'],
  ['out.webm', undefined, 'vp9', 'opus'],
  ['out.mkv', undefined, 'h264', 'flac'],
  ['out.MOV', undefined, 'h264', 'aac'],
  ['out.mov', 'prores', 'prores', 'pcm_s24le'],
])('%s with codec %s', (name, codec, videoCodec, audioCodec) => {
  test('has every frame, the right picture, and its sound in time', async () => {
    const options = { size: '128x72', fps: 10 };
    const path = await rendered(name, { ...options, codec });
    const { video, audio } = probe(path);
    expect([video.codec_name, audio.codec_name, Number(video.start_time)]).toEqual([videoCodec, audioCodec, 0]);
    const frames = decodeFrames(path);
    expect(frames).toHaveLength(22);
    expect(meanDifference(frames[15], (await renderFrame(song, { ...options, at: 1.5 })).data)).toBeLessThan(6);
    // ffmpeg 5.1 takes Opus's delay off twice.
    expect(Math.abs(clickNear(decodeSound(path), 1.5).seconds - 1.5)).toBeLessThan(
      audioCodec === 'opus' ? 0.008 : 0.002,
    );
  });
});

test('a GIF has every frame and no sound', async () => {
  const path = await rendered('out.gif', { size: '63x35' });
  expect(probe(path).streams.map(({ codec_name }) => codec_name)).toEqual(['gif']);
  expect(decodeFrames(path)).toHaveLength(22);
});

test('a shorter PNG sequence replaces a longer one only when forced, and then wholly', async () => {
  const folder = join(scratchFolder(), '100% frames');
  const options = { size: '32x18', fps: 5, output: join(folder, 'f%03d.png') };
  await render(song, { ...options, to: 1 });
  await expect(render(song, { ...options, to: 0.4 })).rejects.toThrow(/--force/);
  expect(readdirSync(folder)).toHaveLength(5);
  writeFileSync(join(folder, 'fNaN.png'), '');
  await render(song, { ...options, to: 0.4, force: true });
  expect(readdirSync(folder)).toEqual(['f001.png', 'f002.png', 'fNaN.png']);
});

test.each([
  ['out.mov', []],
  ['out.webm', ['-c:v', 'libvpx-vp9']],
])('--alpha in %s is clear around the dancer and solid on it', async (name, decoder) => {
  const path = await rendered(name, { alpha: true, size: '128x128', to: 0.2, set: ['text.visible=false'] });
  const alphas = decodeFrames(path, ...decoder)[0].filter((_, index) => index % 4 === 3);
  expect(alphas[0]).toBeLessThan(3);
  expect(alphas.filter((alpha) => alpha > 250).length).toBeGreaterThan(300);
  expect(alphas.filter((alpha) => alpha > 30 && alpha < 225).length).toBeGreaterThan(30);
});

test.each([
  ['mono', ['-ac', 1]],
  ['surround', ['-af', 'pan=5.1(side)|FL=c0|FR=c0|FC=c0|LFE=c0|SL=c0|SR=c0']],
])('%s sound keeps its level', async (_, options) => {
  const source = clickSong(1, { options });
  const { peak } = clickNear(decodeSound(await rendered('out.mp4', { preset: flat('#000000') }, source)), 0.5);
  expect(peak / clickNear(decodeSound(source), 0.5).peak).toBeCloseTo(1, 1);
});

test('audio shorter than a frame gives one frame', async () => {
  expect(decodeFrames(await rendered('out.mp4', {}, clickSong(0.02)))).toHaveLength(1);
});

test('after ten minutes at 29.97 fps no frame is missing and the sound is within 3 ms', async () => {
  const source = clickSong(601, { rate: 22050, options: ['-ac', 1] });
  const path = await rendered('out.mp4', { preset: flat('#000000'), size: '16x16', fps: 29.97, jobs: 2 }, source);
  const { video, packets } = probe(path, '-select_streams', 'v', '-show_entries', 'packet=pts');
  expect([video.time_base, packets.length]).toEqual(['1/30000', Math.ceil((601 * 30000) / 1001)]);
  expect(packets.filter(({ pts }, index) => pts !== index * 1001)).toEqual([]);
  expect(Math.abs(clickNear(decodeSound(path), 600).seconds - 600)).toBeLessThan(0.003);
}, 600_000);
