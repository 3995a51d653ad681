// npm runs this before it packs the project, and so also when it installs the project from a git URL.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './setup/fingerprint.js';
import { INSTALL_PACKAGES, runVisibly } from './setup/system-packages.js';

// Without --install-links, npm would leave a link to its temporary clone where the package belongs.
if (
  process.env.npm_config_global === 'true' &&
  process.env.npm_config_install_links !== 'true' &&
  /git-clone\w+.$/.test(ROOT)
) {
  console.error('swagmusic: add --install-links to install globally from a git URL.');
  process.exit(1);
}
// With --global, npm gives its temporary clone no packages.
if (!existsSync(join(ROOT, 'node_modules/esbuild'))) runVisibly(`${INSTALL_PACKAGES} --global=false --prefix=.`, ROOT);

await import('./build.js');
runVisibly('tsc -p bin/tsconfig.declarations.json', ROOT);
