import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findProgram } from '../../bin/setup/requirements.js';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

async function findings(env) {
  const { status, stdout } = await runCli(['doctor', '--json'], { env });
  return { status, ...Object.fromEntries(JSON.parse(stdout).findings.map((finding) => [finding.name, finding])) };
}

test('a display that does not answer is passed over for one that works', async () => {
  const found = await findings({ DISPLAY: ':31999' });
  expect(found).toMatchObject({ status: 0, ffmpeg: { status: 'ok' }, gl: { status: 'ok' } });
  expect(found['GL back end'].detail).toMatch(/^(gpu|llvmpipe)/);
});

test.runIf(findProgram('apt-get'))(
  'without ffmpeg and Xvfb it names the command for each, and falls back to Vulkan',
  async () => {
    const PATH = scratchFolder();
    symlinkSync(findProgram('apt-get'), join(PATH, 'apt-get'));
    const found = await findings({ PATH, DISPLAY: '', FFMPEG_PATH: '' });
    expect(found).toMatchObject({
      status: 1,
      ffmpeg: { status: 'missing', fix: expect.stringMatching(/apt-get install .* ffmpeg$/) },
      Xvfb: { status: 'note', fix: expect.stringMatching(/apt-get install .* xvfb$/) },
    });
    expect(found['GL back end'].detail).toMatch(/Vulkan/);
  },
);
