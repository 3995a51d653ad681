import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { openLedger } from '../../src/batch/ledger.js';
import { readManifest } from '../../src/batch/manifest.js';
import { galleryPage } from '../../src/batch/reports/gallery.js';
import { junitReport } from '../../src/batch/reports/junit.js';
import { writeWholeFile } from '../../src/system/output-file.js';
import { scratchFolder } from '../support/scratch.js';

vi.mock('../../src/system/output-file.js', { spy: true });

const facts = { width: 64, height: 36, durationSeconds: 1, bytes: 1, poster: 'posters/p.jpg' };
const entry = (text) => ({
  ...{ input: text, output: `${text}.mp4`, status: 'failed', error: text },
  video: { ...facts, title: text, artist: text },
});
const skeleton = (markup) => markup.replace(/"[^"<]*"/g, '""').replace(/>[^<]*/g, '>');

test('names, tags and errors stay text in the page and in JUnit', () => {
  const awkward = fc.constantFrom('<script>', '"', '&', ']]>', '<!--', '\0', '\x1b', '\uffff');
  const texts = fc.array(fc.oneof(awkward, fc.string({ unit: 'binary', minLength: 1 })), { minLength: 1 });
  fc.assert(
    fc.property(texts, (parts) => {
      for (const report of [galleryPage, (entries) => junitReport('suite', entries, 1)]) {
        const markup = report([entry(parts.join(''))]);
        expect(skeleton(markup)).toBe(skeleton(report([entry('plain')])));
        expect(markup.replaceAll('\n', '')).not.toMatch(/&(?!#\d+;)|[\p{Cc}\uffff]/u);
      }
    }),
  );
});

test('a link in the page leads to the file, whatever its name', () => {
  expect(galleryPage([entry('a b/#1 100%')])).toContain('src="a%20b/%231%20100%25.mp4"');
});

test('every entry is readable as soon as it is recorded, yet writing stays linear', async () => {
  const folder = scratchFolder();
  const outputs = Array.from({ length: 300 }, (_, index) => `${index}.mp4`);
  const ledger = openLedger(folder, outputs);
  for (const output of outputs) await ledger.record([{ input: 'a', output, status: 'failed', error: 'x' }]);
  expect([...(await readManifest(folder)).keys()]).toEqual(outputs);
  const written = vi.mocked(writeWholeFile).mock.calls.map(([, text]) => JSON.parse(text).tracks.length);
  expect(written.reduce((sum, count) => sum + count)).toBeLessThan(25 * outputs.length);
});
