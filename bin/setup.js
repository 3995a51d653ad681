// Takes a fresh clone on a fresh machine to a working build. Quick and silent when nothing is missing.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildIds, fingerprint, ROOT } from './setup/fingerprint.js';
import { buildGl, glIsBuilt } from './setup/gl-build.js';
import { TO_BUILD_GL, TO_RUN, TO_TEST } from './setup/requirements.js';
import { INSTALL_PACKAGES, installMissing, runVisibly } from './setup/system-packages.js';

/** @type {(path: string, text: string) => boolean} */
const holds = (path, text) => existsSync(path) && readFileSync(path, 'utf8') === text;

/** @returns {Promise<void>} */
async function setUp() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    throw new Error(`Node ${process.versions.node} is too old. Install 20.19 or later.`);
  const stamp = join(ROOT, 'node_modules/.swagmusic-lock');
  const lock = fingerprint(['package-lock.json']);
  const installed = holds(stamp, lock);
  await installMissing([
    ...TO_RUN,
    ...(installed ? [] : TO_BUILD_GL),
    ...(process.argv.includes('--tests') ? TO_TEST : []),
  ]);
  if (!installed) {
    runVisibly(INSTALL_PACKAGES, ROOT);
    writeFileSync(stamp, lock);
  }
  if (!glIsBuilt()) await buildGl();
  if (!holds(join(ROOT, 'dist/build-ids.json'), buildIds())) await import('./build.js');
}

await setUp().catch((error) => {
  console.error(`swagmusic: ${error.message}`);
  process.exitCode = 1;
});
