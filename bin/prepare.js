// npm runs this before it packs the project, and so also when it installs the project from a git URL.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './setup/fingerprint.js';
import { INSTALL_PACKAGES, runVisibly } from './setup/system-packages.js';

// With --global, npm gives its temporary clone no packages.
if (!existsSync(join(ROOT, 'node_modules/esbuild'))) runVisibly(`${INSTALL_PACKAGES} --global=false --prefix=.`, ROOT);

await import('./build.js');
runVisibly('tsc -p bin/tsconfig.declarations.json', ROOT);
