import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { presetJsonSchema } from '../../src/presets.js';
import { compareFrames } from '../../src/snapshot/compare.js';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { launchChromium } from './browser.js';
import { type Server, startServer, steadyBeats, writeSong } from './support.js';

// Chromium's software GL places vertices to a sixteenth of a pixel, which is too coarse to match a tiny picture.
const SIZE = ['--size', '1280x720', '--fps', 10];
const TITLE = '<img src=x onerror=alert(1)>';
const cwd = scratchFolder();
const complaints = [];
let server: Server;
let browser: Browser;
let page: Page;

const settled = () => page.waitForSelector('#screen[aria-busy=false]');
const time = async () => Number(await page.getAttribute('#timeline', 'aria-valuenow'));
const button = (name) => page.getByRole('button', { name, exact: true });
const message = (text) => page.locator('#messages', { hasText: text }).waitFor();

async function picture() {
  await settled();
  const url = await page.evaluate(() => document.getElementById('picture').toDataURL());
  return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
}

async function seek(text) {
  await page.fill('#time', text);
  await page.keyboard.press('Enter');
  await settled();
}

async function press(key) {
  await page.keyboard.press(key);
  await settled();
  return time();
}

/** By the events' own times, since a real key is held for as long as the machine happens to take. */
const hold = (code, milliseconds) =>
  page.evaluate(
    ([code, milliseconds]) => {
      const now = performance.now();
      for (const [type, value] of Object.entries({ keydown: now, keyup: now + milliseconds })) {
        const event = new KeyboardEvent(type, { code, bubbles: true });
        document.body.dispatchEvent(Object.defineProperty(event, 'timeStamp', { value }));
      }
    },
    [code, milliseconds],
  );

/** The frame that a command shown in the page gives, as a shell reads it. */
async function frameOf(command, at) {
  const words = execFileSync('sh', ['-c', `printf '%s\\0' ${command}`], { encoding: 'utf8' }).split('\0');
  const { stderr } = await runCli(['frame', ...words.slice(2, -1), '--at', at, '-o', 'f.png', '--force', '--quiet'], {
    cwd,
  });
  expect(stderr).toBe('');
  return PNG.sync.read(readFileSync(join(cwd, 'f.png')));
}

beforeAll(async () => {
  writeSong(cwd, 'song.wav', 12);
  writeSong(cwd, 'other one.flac', 2);
  writeFileSync(join(cwd, 'song.beats'), steadyBeats(12));
  writeFileSync(join(cwd, 'look.yaml'), 'extends: swag\n');
  const args = ['song.wav', '--preset', 'look.yaml', '--beats', 'song.beats', '--title', TITLE, '--jobs', 1, ...SIZE];
  server = await startServer(args, { cwd });
  browser = await launchChromium();
  page = await browser.newPage({
    viewport: { width: 1200, height: 700 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(60_000);
  page.on('console', (entry) => entry.type() === 'error' && complaints.push(entry.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => request.url().startsWith(server.url) || complaints.push(request.url()));
  await page.goto(server.url);
  await settled();
});
afterEach(() => expect(complaints.splice(0)).toEqual([]));
afterAll(async () => {
  await browser?.close();
  await server?.stop();
});

test('it loads, with a control for every field and the title as text', async () => {
  const pathsOf = ({ properties }, path) =>
    properties ? Object.entries(properties).flatMap(([key, inner]) => pathsOf(inner, [...path, key])) : path.join('.');
  const wanted = pathsOf(presetJsonSchema(), []).filter((path) => !['version', '$schema', 'extends'].includes(path));
  const shown = await page.$$eval('.field', (fields) => fields.map(({ dataset }) => dataset.path));
  expect(shown.sort()).toEqual(wanted.sort());
  expect(await page.textContent('h1')).toBe(TITLE);
  expect(await page.textContent('#messages')).toBe('');
});

test('the timeline and the keys seek', async () => {
  await page.click('#timeline');
  await settled();
  expect(await time()).toBeCloseTo(6, 1);
  await seek('0:05.2');
  expect([await press('ArrowRight'), await press('.'), await press('Shift+ArrowLeft')]).toEqual([5.5, 5.6, 0.6]);
});

test('after a change of field and of grid, its frame is the one that the copied command gives', async () => {
  await seek('5.6');
  await page.selectOption('#detail', '720');
  const before = await picture();
  await page.fill('#search', 'jacket');
  await page.getByLabel('cast.lead.jacket', { exact: true }).fill('#20e040');
  const recoloured = await picture();
  expect(compareFrames(before, recoloured).matches).toBe(false);
  await button('÷2').click();
  const shown = await picture();
  expect(await page.textContent('#tempo')).toBe('60 BPM');
  expect(compareFrames(recoloured, shown).matches).toBe(false);
  await button('Copy command').click();
  await message('Copied');
  const drawn = await frameOf(await page.evaluate(() => navigator.clipboard.readText()), 5.6);
  expect(compareFrames(drawn, shown)).toMatchObject({ matches: true });
});

test('a wrong value is explained beside its field', async () => {
  await page.fill('#search', 'glow');
  await page.getByLabel('stage.glow', { exact: true }).fill('9');
  await page.keyboard.press('Enter');
  expect(await page.textContent('[data-path="stage.glow"] .problem')).toMatch(/"stage.glow" cannot be 9/);
});

test('a view that was walked to is kept, saved, and rendered by the command line', async () => {
  await page.selectOption('#look', 'fish');
  await button('Reset all').click();
  await page.getByLabel('wave amplitude slider', { exact: true }).fill('200');
  const before = await picture();
  const { x, y, width, height } = await page.locator('#picture').boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 30, y + height / 2);
  await page.mouse.up();
  const turned = await picture();
  await hold('KeyS', 100);
  const shown = await picture();
  expect([compareFrames(before, turned).matches, compareFrames(turned, shown).matches]).toEqual([false, false]);
  await button('Keep view').click();
  expect(compareFrames(shown, await picture()).matches).toBe(true);

  writeFileSync(join(cwd, 'my-look.json'), 'precious');
  await button('Save preset…').click();
  await button('Save').click();
  await button('Replace').waitFor();
  expect(readFileSync(join(cwd, 'my-look.json'), 'utf8')).toBe('precious');
  await button('Replace').click();
  await message('Saved my-look.json');
  expect(JSON.parse(readFileSync(join(cwd, 'my-look.json'), 'utf8'))).toEqual({
    extends: 'fish',
    camera: { mode: 'keyframes', keyframes: [expect.objectContaining({ at: 5.6 })] },
    deformers: { wave: { amplitude: 0.1 } },
  });
  const drawn = await frameOf(await page.textContent('#messages code'), 5.6);
  expect(compareFrames(drawn, shown)).toMatchObject({ matches: true });
});

test("confetti streams on past the song's end, with no fade to black", async () => {
  const brightness = ({ data }) => data.reduce((sum, byte, at) => sum + (at % 4 < 3 ? byte : 0), 0);
  await button('Reset all').click();
  await page.selectOption('#detail', '360');
  await page.selectOption('#look', 'confetti');
  await seek('11.9');
  const endless = brightness(await picture());
  await page.uncheck('#endless');
  expect(brightness(await picture())).toBeLessThan(0.7 * endless);
  await page.check('#endless');
  await settled();
  await page.keyboard.press('Space');
  await page.waitForFunction(() => document.getElementById('time').value > '0:12.20');
  expect(await press('Space')).toBeLessThan(11);
  expect(brightness(await picture())).toBeGreaterThan(0.5 * endless);
  expect(await page.getAttribute('#play', 'aria-label')).toBe('Play');
});

test('a preset edited on disk reloads, and its mistakes are shown', async () => {
  writeFileSync(join(cwd, 'look.yaml'), 'extends: swag\nstage: {glwo: 1}\n');
  await message('Did you mean "glow"?');
  writeFileSync(join(cwd, 'look.yaml'), 'extends: confetti\nstage: {background: {color: "#00ff00"}}\n');
  await page.locator('#messages .problem').waitFor({ state: 'detached' });
  await page.selectOption('#look', 'look.yaml');
  expect([...(await picture()).data.subarray(0, 3)]).toEqual([0, 255, 0]);
});

test('another song is opened, in another shape, and rendered', async () => {
  await page.setInputFiles('#song-file', join(cwd, 'other one.flac'));
  await page.locator('h1', { hasText: 'other one' }).waitFor();
  await page.selectOption('#target', 'square');
  expect(await picture()).toMatchObject({ width: 360, height: 360 });
  await button('Render…').click();
  await Promise.all([
    page.waitForFunction(() => document.getElementById('render-progress')?.checkVisibility()),
    button('Render').click(),
  ]);
  await message('Rendered');
  expect(readFileSync(join(cwd, 'other one-square.mp4')).subarray(4, 8).toString()).toBe('ftyp');
});
