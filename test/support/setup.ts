import fc from 'fast-check';
import { scratchFolder } from './scratch.js';

fc.configureGlobal({ seed: 20270102, numRuns: 50 });
process.env.SWAGMUSIC_CACHE_DIR = scratchFolder();
