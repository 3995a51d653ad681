import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/**
 * A hash of the contents of files and folders of the checkout, the same wherever the checkout lies.
 * @param {string[]} paths
 * @returns {string}
 */
export function fingerprint(paths) {
  const hash = createHash('sha256');
  /** @param {string} path */
  const add = (path) => {
    const full = join(ROOT, path);
    if (statSync(full).isFile()) hash.update(path).update(readFileSync(full));
    else for (const name of readdirSync(full).sort()) add(`${path}/${name}`);
  };
  paths.forEach(add);
  return hash.digest('hex').slice(0, 16);
}

/**
 * What a build of the checkout as it stands would be known by. Cached analysis outlives changes to anything else.
 * @returns {string} JSON
 */
export function buildIds() {
  return JSON.stringify({
    product: fingerprint(['src', 'bin', 'package.json']),
    analysis: fingerprint(['src/audio', 'src/score', 'src/maths', 'src/kernels']),
  });
}
