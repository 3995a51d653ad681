import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { generatedFiles } from '../../docs/generate/reference.js';
import { resolvePreset } from '../../src/index.js';
import { packageFile } from '../../src/system/package-files.js';
import { clickSong } from '../support/media.js';
import { scratchFolder } from '../support/scratch.js';

const read = (path) => readFileSync(packageFile(path), 'utf8');
const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map((match) => match[1]);
const PAGES = [
  'README.md',
  ...readdirSync(packageFile('docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const project = dirname(clickSong(6, { name: 'song.mp3' }));
mkdirSync(join(project, 'node_modules'));
symlinkSync(packageFile('.'), join(project, 'node_modules/swagmusic'));

test.each(blocksOf('docs/library.md', 'js'))(
  'library example %# prints what its comments say, and nothing else is printed',
  async (code) => {
    writeFileSync(join(project, 'example.mjs'), code);
    const { stdout, stderr } = await promisify(execFile)(process.execPath, ['example.mjs'], { cwd: project });
    const printed = stdout.split('\n').filter((line) => line && !/^\d+ of \d+$/.test(line));
    expect([printed, stderr]).toEqual([[...code.matchAll(/; \/\/ (.*)/g)].map((match) => match[1]), '']);
  },
);

test.each(blocksOf('docs/presets.md', 'yaml'))(
  'preset example %# is a preset that changes the camera',
  async (text) => {
    const preset = join(scratchFolder(), 'example.yaml');
    writeFileSync(preset, text);
    expect((await resolvePreset({ preset })).camera).not.toEqual((await resolvePreset()).camera);
  },
);

test('the generated pages are current: `npm run docs` renews them', () => {
  for (const [path, text] of Object.entries(generatedFiles())) expect(read(path), path).toBe(text);
});

test.each(PAGES)('every link in %s leads to a file and a heading', (page) => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(packageFile(path)) || (anchor && !anchorsOf(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
