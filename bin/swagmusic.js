#!/usr/bin/env node
import { existsSync } from 'node:fs';

const program = new URL('../dist/cli.js', import.meta.url);
if (existsSync(program)) await import(program.href);
else {
  console.error('swagmusic: this checkout is not built. Run `npm run setup` in it.');
  process.exitCode = 1;
}
