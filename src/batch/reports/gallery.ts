import { formatTime } from '../../video/timing.js';
import type { Entry, MadeVideo } from '../manifest.js';
import { GALLERY_STYLE } from './gallery-style.js';
import { escaped } from './markup.js';

export const GALLERY_NAME = 'index.html';
/** Browsers limit the players on a page and load all their posters at once, so later videos are lazy links. */
const MAX_PLAYERS = 300;
const ONE_AT_A_TIME = `addEventListener('play', ({ target }) => {
  for (const video of document.querySelectorAll('video')) if (video !== target) video.pause();
}, true);`;

const linkTo = (path: string): string => escaped(path.split('/').map(encodeURIComponent).join('/'));
const fileSize = (bytes: number): string =>
  bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
const counted = (count: number): string => `${count} ${count === 1 ? 'video' : 'videos'}`;

function card({ output, status, video }: Entry & { video: MadeVideo }, index: number): string {
  const { title, artist, width, height, durationSeconds, bytes, poster } = video;
  const link = linkTo(output);
  const isGif = /\.gif$/i.test(output);
  const screen =
    index < MAX_PLAYERS && !isGif
      ? `<video controls playsinline preload="none" poster="${poster}" src="${link}"></video>`
      : `<a href="${link}"><img loading="lazy" alt="Play" src="${isGif ? link : poster}"></a>`;
  return `<article>${screen}<div class="words">
<h2><bdi>${escaped(title)}</bdi></h2>${artist ? `<p><bdi>${escaped(artist)}</bdi></p>` : ''}
${status === 'failed' ? '<p class="stale">From an earlier run: the latest one failed.</p>' : ''}
<p class="facts">${formatTime(durationSeconds, 0)} · ${width}×${height} · ${fileSize(bytes)}</p>
<p class="file"><a href="${link}">${escaped(output)}</a></p>
</div></article>
`;
}

/** A page for reviewing a folder's videos. It needs nothing from outside the folder. */
export function galleryPage(entries: readonly Entry[]): string {
  const made = entries.filter((entry): entry is Entry & { video: MadeVideo } => entry.video !== undefined);
  const failures = entries
    .filter(({ status }) => status === 'failed')
    .map(({ output, error }) => `<li><b>${escaped(output)}</b><p>${escaped(error ?? '')}</p></li>\n`);
  const total = (field: 'bytes' | 'durationSeconds'): number => made.reduce((sum, { video }) => sum + video[field], 0);
  const facts = [formatTime(total('durationSeconds'), 0), fileSize(total('bytes'))];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${counted(made.length)} · swagmusic</title>
<link rel="icon" href="data:,">
<style>${GALLERY_STYLE}</style>
</head>
<body>
<header><p class="brand">swagmusic</p><h1>${counted(made.length)}</h1>
<p>${facts.join(' · ')}${failures.length > 0 ? ` · <span class="stale">${failures.length} failed</span>` : ''}</p></header>
${failures.length > 0 ? `<ul class="failures">\n${failures.join('')}</ul>` : ''}
<main>
${made.map(card).join('')}</main>
<script>${ONE_AT_A_TIME}</script>
</body>
</html>
`;
}
