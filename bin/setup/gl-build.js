import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { TO_BUILD_GL } from './requirements.js';
import { installMissing, runVisibly } from './system-packages.js';

/** @type {() => string} */
export const glFolder = () => dirname(createRequire(import.meta.url).resolve('gl/package.json'));

/**
 * Loading is the only sure test, since a build for another Node leaves the same files. It is tried in another
 * process, because `gl` can be loaded by one thread only.
 * @returns {boolean}
 */
export function glIsBuilt() {
  return spawnSync(process.execPath, ['-e', 'require(process.argv[1])', glFolder()], { stdio: 'ignore' }).status === 0;
}

/**
 * Runs the package's own install script by name, which works where npm would skip it for want of approval.
 * @param {boolean} [agreed] Install system packages without asking.
 * @returns {Promise<void>}
 */
export async function buildGl(agreed = false) {
  await installMissing(TO_BUILD_GL, agreed);
  runVisibly('npm run install --loglevel=error', glFolder());
}
