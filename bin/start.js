// `npm start`: the CLI, in the folder where npm was run. Without arguments it renders the demo.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

process.chdir(process.env.INIT_CWD ?? '.');
if (process.argv.length === 2) {
  let output = 'demo.mp4';
  for (let number = 2; existsSync(output); number++) output = `demo-${number}.mp4`;
  process.argv.push('demo', '-o', resolve(output));
}
await import('./swagmusic.js');
