// Our speed beside its peers, as ratios taken in one run: whole processes, cold cache, 1920x1080 at 30 fps.
// Usage: npm run bench -- [SONG] [--only default,draft]     Without a song it uses the demo.
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { writeDemoSong } from '../src/audio/demo-song.js';
import { rowsFor } from './speed/rows.js';
import { scratch } from './speed/stopwatch.js';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } });
const song = positionals[0] ? resolve(process.env.INIT_CWD ?? '.', positionals[0]) : scratch('demo.wav');
if (!positionals[0]) await writeDemoSong(song);
const rows = rowsFor(song);
const wanted = values.only?.split(',') ?? Object.keys(rows);
if (wanted.some((name) => !rows[name])) throw new Error(`--only takes ${Object.keys(rows).join(', ')}`);
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of wanted) await rows[name]();
process.exit();
