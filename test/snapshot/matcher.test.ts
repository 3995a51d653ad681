import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/system/package-files.js';
import '../../src/testing.js';
import { encodePng } from '../../src/video/png.js';
import { scratchFolder } from '../support/scratch.js';
import { frameWith } from './frames.js';

test("in a user's project, CI fails a missing or changed golden, and -u writes them", () => {
  const cwd = scratchFolder();
  const goldens = join(cwd, '__frames__/look.test');
  for (const folder of [goldens, join(cwd, 'node_modules')]) mkdirSync(folder, { recursive: true });
  symlinkSync(packageFile('.'), join(cwd, 'node_modules/swagmusic'));
  symlinkSync(packageFile('node_modules/vitest'), join(cwd, 'node_modules/vitest'));
  for (const name of ['same', 'changed']) writeFileSync(join(goldens, `${name}.png`), encodePng(frameWith()));
  writeFileSync(
    join(cwd, 'look.test.js'),
    `import 'swagmusic/testing';
     import { expect, test } from 'vitest';
     ${frameWith};
     for (const [name, side] of [['same', 0], ['changed', 6], ['new', 0]]) {
       test(name, () => expect(frameWith(side)).toMatchFrameSnapshot(name));
     }`,
  );
  function outcomes(...flags) {
    const args = [packageFile('node_modules/vitest/vitest.mjs'), 'run', '--reporter=json', ...flags];
    const { stdout } = spawnSync(process.execPath, args, { cwd, env: { CI: 'true' }, encoding: 'utf8' });
    return JSON.parse(stdout).testResults[0].assertionResults.map(({ status }) => status);
  }

  expect(outcomes()).toEqual(['passed', 'failed', 'failed']);
  expect(['new.png', 'changed.diff.png'].map((name) => existsSync(join(goldens, name)))).toEqual([false, true]);
  expect(outcomes('-u')).toEqual(['passed', 'passed', 'passed']);
  expect(readdirSync(goldens).sort()).toEqual(['changed.png', 'new.png', 'same.png']);
  expect(readFileSync(join(goldens, 'changed.png'))).toEqual(encodePng(frameWith(6)));
});

test('misuse is an error, never a pass', () => {
  const options = { dir: scratchFolder() };
  expect(() => expect(Promise.resolve(frameWith())).toMatchFrameSnapshot('a', options)).toThrow(/takes a frame/);
  expect(() => expect(frameWith()).not.toMatchFrameSnapshot('a', options)).toThrow(/\.not/);
  for (const name of ['../a', 'a.diff', '', undefined]) {
    expect(() => expect(frameWith()).toMatchFrameSnapshot(name, options)).toThrow(/"name"/);
  }
  expect(readdirSync(options.dir)).toEqual([]);
});
