// Writes the pages and pictures that come from the product itself. Usage: npm run docs [-- --pictures]
import { writeFileSync } from 'node:fs';
import { packageFile } from '../src/system/package-files.js';
import { drawGallery } from './generate/gallery.js';
import { generatedFiles } from './generate/reference.js';

for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(packageFile(path), text);
if (process.argv.includes('--pictures')) await drawGallery(packageFile('docs/gallery'));
