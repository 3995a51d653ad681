import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { buildIds, fingerprint, ROOT } from './setup/fingerprint.js';

const DIST = join(ROOT, 'dist');
const KERNELS = join(ROOT, 'src/kernels');

/**
 * Compiles each file at the top of src/kernels to WebAssembly, unless no kernel has changed.
 * @returns {Promise<void>}
 */
async function buildKernels() {
  const stamp = join(DIST, 'kernels/.stamp');
  const wanted = fingerprint(['src/kernels']);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  const { default: asc } = await import('assemblyscript/asc');
  mkdirSync(join(DIST, 'kernels'), { recursive: true });
  for (const name of readdirSync(KERNELS).filter((file) => file.endsWith('.ts'))) {
    const output = join(DIST, 'kernels', `${basename(name, '.ts')}.wasm`);
    const flags = ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--use', 'abort='];
    const { error, stderr } = await asc.main([name, '--baseDir', KERNELS, '-o', output, ...flags]);
    if (error) throw new Error(`${name}: ${stderr}`);
  }
  writeFileSync(stamp, wanted);
}

/**
 * Few large files start faster than many small ones; `import()` boundaries stay lazy.
 * @returns {Promise<void>}
 */
async function buildProgram() {
  for (const name of existsSync(DIST) ? readdirSync(DIST) : []) {
    if (name.endsWith('.js')) rmSync(join(DIST, name));
  }
  await build({
    absWorkingDir: ROOT,
    entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts', drawer: 'src/jobs/drawer-process.ts' },
    outdir: DIST,
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    logLevel: 'error',
  });
}

await buildKernels();
await buildProgram();
writeFileSync(join(DIST, 'build-ids.json'), buildIds());
