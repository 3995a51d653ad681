import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { DOWNLOAD_LIMITS, safeStem } from '../../src/audio/links/link.js';
import { locateAudio } from '../../src/audio/source.js';
import { InputError, SetupError } from '../../src/errors.js';
import { cacheFolder } from '../../src/system/cache.js';
import { ffmpeg } from '../support/media.js';
import { scratchFolder } from '../support/scratch.js';
import { CLICKS } from './signals.js';

const folder = scratchFolder();
const paths = ['a.mp3', 'a.png'].map((name) => join(folder, name));
ffmpeg(...CLICKS, '-f', 'lavfi', '-i', 'color=s=16x16:d=1', '-map', 0, paths[0], '-map', 1, '-frames:v', 1, paths[1]);
const [mp3, png] = paths.map((path) => readFileSync(path));
const page = (body) => (response) => response.setHeader('content-type', 'text/html').end(`<!DOCTYPE html>${body}`);
const half = (response, then) =>
  response.writeHead(200, { 'content-length': mp3.length }).write(mp3.subarray(0, 9000), then);

const ROUTES = {
  '/Caf%C3%A9%20song.mp3': (response) => response.end(mp3),
  '/a.mp3': (response) => response.setHeader('content-type', 'audio/mpeg').end(mp3),
  '/art.png': (response) => response.end(png),
  '/moved': (response) => response.writeHead(302, { location: '/named' }).end(),
  '/named': (response) => response.setHeader('content-disposition', 'attachment; filename="../../up.mp3"').end(mp3),
  '/private.mp3': (response, { headers }) =>
    response.writeHead(headers.authorization === `Basic ${btoa('me:s3cret@')}` ? 200 : 401).end(mp3),
  '/broken.mp3': (response) => half(response, () => response.destroy()),
  '/stalled.mp3': (response) => half(response),
  '/unsized.mp3': (response) => response.write(mp3),
  '/radio': (response) => response.setHeader('icy-name', 'Radio').write(mp3),
  '/empty-page': page('<title>Nothing</title>'),
  '/track': (response) => {
    const song = {
      '@context': 'http://schema.org',
      '@type': 'VideoObject',
      name: 'Night / Drive',
      author: 'The Loopbacks',
    };
    const data = { ...song, contentUrl: link('/a.mp3'), thumbnailUrl: link('/art.png') };
    page(`<script type="application/ld+json">${JSON.stringify(data)}</script>`)(response);
  },
};
const requests = [];
const server = createServer((request, response) => {
  requests.push(request.url);
  (ROUTES[request.url.split('?')[0]] ?? (() => response.writeHead(404).end()))(response, request);
});
await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
const link = (path, login = '') => `http://${login}127.0.0.1:${server.address().port}${path}`;

afterAll(() => server.close().closeAllConnections());
beforeEach(() => {
  requests.length = 0;
  vi.unstubAllEnvs().stubEnv('SWAGMUSIC_CACHE_DIR', scratchFolder()).stubEnv('no_proxy', '127.0.0.1');
});

describe('a link to a file', () => {
  it('is downloaded once, with progress, and again only if the copy is damaged', async () => {
    const onDownload = vi.fn();
    const song = await locateAudio(link('/Café song.mp3'), { onDownload });
    expect(song.name).toBe('Café song');
    expect(onDownload).toHaveBeenLastCalledWith({ receivedBytes: mp3.length, totalBytes: mp3.length });
    expect(await locateAudio(link('/Café song.mp3#t=3'))).toEqual(song);
    expect(requests).toHaveLength(1);
    writeFileSync(song.path, mp3.subarray(0, 100));
    expect(readFileSync((await locateAudio(link('/Café song.mp3'))).path).equals(mp3)).toBe(true);
  });

  it('may redirect, offer a name and take a password', async () => {
    expect((await locateAudio(link('/moved'))).name).toBe('up');
    expect((await locateAudio(link('/private.mp3', 'me:s3cret%40@'))).name).toBe('private');
  });

  it.each([
    ['/gone.mp3', /HTTP status 404/],
    ['/private.mp3', /HTTP status 401/],
    ['/broken.mp3', /broke off/],
    ['/stalled.mp3', /sent nothing for 0.5 s/, { idleSeconds: 0.5 }],
    ['/stalled.mp3', /longer than the limit/, { totalSeconds: 0.2 }],
    ['/a.mp3', /over the limit/, { maxBytes: 1000 }],
    ['/unsized.mp3', /over the limit/, { maxBytes: 1000 }],
    ['/radio', /live stream/],
    ['/art.png', /picture/],
    ['/empty-page', /yt-dlp says "Unsupported URL/],
    ['/track', /over the limit/, { maxBytes: 1000 }],
  ])('%s fails with %s, keeping nothing and telling no secret', async (path, cause, limits = {}) => {
    const url = link(`${path}?token=s3cret`, 'me:s3cret@');
    const error = await locateAudio(url, {}, { ...DOWNLOAD_LIMITS, ...limits }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(cause);
    expect(error.message).toContain(link(path));
    expect(error.stack).not.toContain('s3cret');
    expect(readdirSync(cacheFolder('downloads'))).toEqual([]);
  });

  it('can be interrupted', async () => {
    const stopper = new AbortController();
    const options = { signal: stopper.signal, onDownload: () => stopper.abort(new Error('stop')) };
    await expect(locateAudio(link('/stalled.mp3'), options)).rejects.toThrow('stop');
    expect(readdirSync(cacheFolder('downloads'))).toEqual([]);
  });

  it.each(['ftp://me:s3cret@127.0.0.1/a.mp3', 'http://me:s3cret@[/a.mp3'])('is refused when it is %s', async (url) => {
    await expect(locateAudio(url)).rejects.toThrow(/^(?!.*s3cret).*not a valid http/);
  });
});

describe('a link to a page', () => {
  it('brings audio, title, artist and artwork through yt-dlp, once', async () => {
    const song = await locateAudio(link('/track'));
    expect(song).toMatchObject({
      name: 'The Loopbacks - Night Drive',
      title: 'Night / Drive',
      artist: 'The Loopbacks',
    });
    expect([readFileSync(song.path).equals(mp3), readFileSync(song.coverPath).equals(png)]).toEqual([true, true]);
    requests.length = 0;
    expect(await locateAudio(link('/track'))).toEqual(song);
    expect(requests).toEqual([]);
  });

  it('says how to get yt-dlp', async () => {
    vi.stubEnv('PATH', folder).stubEnv('YT_DLP_PATH', '');
    const error = await locateAudio(link('/track')).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SetupError);
    expect(error.message).toContain('pipx install yt-dlp');
  });
});

it('makes a safe file stem of any text', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary', maxLength: 200 }), fc.string(), fc.constant('NUL')), (text) => {
      expect(safeStem(text)).toMatch(/^(?!nul$)[^-. /\\:%\0][^/\\:%\0]*$/i);
      expect(Buffer.byteLength(safeStem(text))).toBeLessThan(240);
    }),
  );
});
