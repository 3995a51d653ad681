import { chmodSync, copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { listen } from '../../src/audio/listen.js';
import { probeAudio } from '../../src/audio/probe.js';
import { meanOf } from '../../src/audio/series.js';
import { InputError, JobError } from '../../src/errors.js';
import { ffmpeg } from '../support/media.js';
import { scratchFolder } from '../support/scratch.js';
import { CLICKS } from './signals.js';

const folder = scratchFolder();
const at = (name) => join(folder, name);
const written = (name, bytes) => writeFileSync(at(name), bytes) ?? at(name);
const VARIANTS = {
  'clean.wav': ['-ac', 2],
  'cbr.mp3': [],
  'aac.m4a': [],
  'track.opus': [],
  '24bit-96k.flac': ['-ar', 96_000, '-sample_fmt', 's32'],
  'float.wav': ['-c:a', 'pcm_f32le'],
  'mono-8k.wav': ['-ar', 8000],
  'surround.wav': ['-af', 'pan=5.1(side)|FC=c0|SL=c0'],
  'out-of-phase.wav': ['-af', 'pan=stereo|c0=c0|c1=-1*c0'],
  'very-quiet.wav': ['-af', 'volume=-36dB'],
  'video.mp4': ['-map', '1', '-map', '0'],
  'two-streams.mka': ['-map', '0', '-map', '2', '-c:a', 'flac', '-disposition:a:0', '0', '-disposition:a:1', 'default'],
};
const outputs = {
  ...VARIANTS,
  'no-audio.mp4': ['-map', '1'],
  'picture.png': ['-map', '1', '-frames:v', 1],
  'blip.wav': ['-t', 0.005],
  'no-samples.wav': ['-t', 0],
};
ffmpeg(
  ...[...CLICKS, '-f', 'lavfi', '-i', 'color=s=16x16:d=7:r=1', '-f', 'lavfi', '-i', 'anullsrc=d=1'],
  ...Object.entries(outputs).flatMap(([name, options]) => [
    ...(options.includes('-map') ? [] : ['-map', '0']),
    ...options,
    at(name),
  ]),
);
const mp3 = readFileSync(at('cbr.mp3'));
/** Behind an ID3 tag, a playlist gets as far as ffmpeg. */
const hiddenList = (url) => `ID3\x03\0\0\0\0\0\0#EXTM3U\n#EXT-X-TARGETDURATION:6\n#EXTINF:6,\n${url}\n#EXT-X-ENDLIST\n`;

afterEach(() => vi.unstubAllEnvs());

describe('an ordinary file', () => {
  it.each(Object.keys(VARIANTS))('%s has the right length, level, onsets and beats', async (name) => {
    const onNote = vi.fn();
    const { score, channelCount } = await listen(at(name), { onNote });
    // AAC keeps the padding of its last frame.
    expect(Math.abs(score.durationSeconds - 6)).toBeLessThan(/\.(m4a|mp4)$/.test(name) ? 0.025 : 0.0001);
    expect(channelCount).toBe({ 'clean.wav': 2, 'out-of-phase.wav': 2, 'surround.wav': 6 }[name] ?? 1);
    expect(meanOf(score.envelopes.loudness)).toBeCloseTo(143, -1);
    const clicks = score.accents.onset.filter(({ seconds }) => seconds > 0.1 && seconds < 5.9);
    expect(clicks.map(({ seconds }) => Math.round(seconds * 100))).toEqual(clicks.map((_, index) => 50 * (index + 1)));
    expect(clicks.length).toBe(11);
    expect(score.bpm).toBeCloseTo(120, 0);
    expect(onNote).not.toHaveBeenCalled();
  });

  it('may have any name', async () => {
    const path = at("-04.23:50 it's 100%d $HOME 夜 🎵.WAV");
    copyFileSync(at('cbr.mp3'), path);
    expect((await probeAudio(path)).durationSeconds).toBeCloseTo(6, 0);
  });

  it('may not state its length, as a browser records it', async () => {
    const path = written('live.webm', ffmpeg('-i', at('track.opus'), '-c', 'copy', '-live', 1, '-f', 'webm', '-'));
    expect((await probeAudio(path)).durationSeconds).toBeCloseTo(6, 0);
  });

  it('may last five milliseconds', async () => {
    const { score } = await listen(at('blip.wav'));
    expect(score.durationSeconds).toBeCloseTo(0.005, 3);
    expect(score.sections).toHaveLength(1);
  });

  it('may hold samples that are not numbers', async () => {
    const path = written('nan.wav', readFileSync(at('float.wav')).fill(0xff, 200_000, 200_400));
    expect(meanOf((await listen(path)).score.envelopes.loudness)).toBeCloseTo(143, -1);
  });

  it('is found in the cache by its content, with no ffmpeg, and with its note of damage', async () => {
    const damaged = Buffer.from(mp3).fill(0xa5, 20_000, 21_000);
    const onNote = vi.fn();
    const first = await listen(written('damaged.mp3', damaged), { onNote });
    expect(first.score.durationSeconds).toBeGreaterThan(5.5);
    vi.stubEnv('FFMPEG_PATH', at('no-ffmpeg'));
    expect((await listen(written('copy.mp3', damaged), { onNote })).score.beats).toEqual(first.score.beats);
    expect(onNote.mock.calls.flat()).toEqual(
      ['damaged.mp3', 'copy.mp3'].map((name) => expect.stringContaining(`${name} is damaged`)),
    );
  });
});

describe('a bad file', () => {
  it.each([
    [/no such file/, () => at('missing.mp3')],
    [/is a folder/, () => folder],
    [/is empty/, () => written('empty.mp3', '')],
    [/web page/, () => written('page.mp3', '<html>404 Not Found</html>')],
    [/picture/, () => written('picture.mp3', readFileSync(at('picture.png')))],
    [/no audio stream/, () => at('no-audio.mp4')],
    [/cut off/, () => written('cut.m4a', readFileSync(at('aac.m4a')).subarray(0, 9000))],
    [/no samples/, () => at('no-samples.wav')],
    [/no audio format/, () => written('notes.flac', 'la la la\n'.repeat(20))],
    [/playlist/, () => written('list.mp3', "ffconcat version 1.0\nfile 'cbr.mp3'\n")],
    [/is a playlist|no audio format/, () => written('tagged.m3u8', hiddenList('cbr.mp3'))],
  ])('is refused with %s', async (cause, make) => {
    const path = make();
    for (const check of [listen, probeAudio]) {
      const error = await check(path).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toContain(path);
      expect(error.message.replace(path, '')).toMatch(cause);
    }
  });

  it.skipIf(process.getuid?.() === 0)('is refused when it may not be read', async () => {
    chmodSync(written('locked.mp3', mp3), 0);
    await expect(listen(at('locked.mp3'))).rejects.toThrow(/permission denied/);
  });

  it('is refused when it is over twelve hours long', async () => {
    ffmpeg('-f', 'lavfi', '-i', 'anullsrc=r=50:cl=mono:d=46800:n=50000', '-c:a', 'pcm_u8', at('long.wav'));
    for (const check of [listen, probeAudio]) await expect(check(at('long.wav'))).rejects.toThrow(/limit of 12 hours/);
  });

  it('never makes ffmpeg fetch an address', async () => {
    const onRequest = vi.fn((_, response) => response.end(mp3));
    const server = createServer(onRequest);
    await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
    const list = hiddenList(`http://127.0.0.1:${server.address().port}/a.mp3`);
    await expect(listen(written('hidden.m3u8', list))).rejects.toThrow(InputError);
    server.close();
    expect(onRequest).not.toHaveBeenCalled();
  });

  it('is garbage that is refused or heard, never a crash', async () => {
    await fc.assert(
      fc.asyncProperty(fc.uint8Array({ minLength: 1 }), fc.nat(300), async (junk, kept) => {
        const path = written('junk.mp3', Buffer.concat([mp3.subarray(0, kept), junk]));
        const result = await listen(path).catch((error) => error);
        expect(result instanceof InputError || result.score.durationSeconds > 0).toBe(true);
      }),
      { numRuns: 3 },
    );
  });
});

it('does not blame the file for an ffmpeg that is killed', async () => {
  chmodSync(written('dying-ffmpeg', '#!/bin/sh\necho "[error] oops" >&2\nkill -9 $$\n'), 0o755);
  vi.stubEnv('FFMPEG_PATH', at('dying-ffmpeg'));
  await expect(listen(at('cbr.mp3'), { bpm: 99 })).rejects.toThrow(JobError);
});
