import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { buildIds, fingerprint, ROOT } from './setup/fingerprint.js';

const DIST = join(ROOT, 'dist');
const KERNELS = join(ROOT, 'src/kernels');
const ENTRIES = {
  cli: 'src/cli/main.ts',
  index: 'src/index.ts',
  testing: 'src/testing.ts',
  drawer: 'src/jobs/drawer-process.ts',
};
/** Packages that every run loads. As hundreds of separate files they take a third of a second longer. */
const INLINED = [
  'three',
  'zod',
  'yaml',
  'music-metadata',
  'commander',
  'cli-progress',
  'pngjs',
  'p-limit',
  'pure-rand',
];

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
 * Code that is inlined takes its licence with it.
 * @param {import('esbuild').Metafile[]} builds
 * @returns {void}
 */
function writeLicences(builds) {
  const paths = builds.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(paths.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const read = (/** @type {string} */ name) => readFileSync(join(ROOT, folder, name), 'utf8');
    const { name, version, license } = JSON.parse(read('package.json'));
    const texts = readdirSync(join(ROOT, folder)).filter((file) => /^licen[cs]e/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
  });
  writeFileSync(join(DIST, 'LICENCES.txt'), notices.join('\n\n----\n\n'));
}

/**
 * Few large files start faster than many small ones; `import()` boundaries stay lazy.
 * @returns {Promise<import('esbuild').Metafile>}
 */
async function buildProgram() {
  for (const name of existsSync(DIST) ? readdirSync(DIST) : []) {
    if (name.endsWith('.js')) rmSync(join(DIST, name));
  }
  const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ENTRIES,
    outdir: DIST,
    bundle: true,
    splitting: true,
    external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !INLINED.includes(name)),
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
    platform: 'node',
    format: 'esm',
    target: 'node20',
    metafile: true,
    logLevel: 'error',
  });
  return metafile;
}

/**
 * The preview's page, with all that it needs, so that it works offline.
 * @returns {Promise<import('esbuild').Metafile>}
 */
async function buildPage() {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['main.ts', 'style.css', 'index.html', 'icon.svg'].map((name) => `src/preview/page/${name}`),
    outdir: join(DIST, 'preview'),
    loader: { '.html': 'copy', '.svg': 'copy' },
    bundle: true,
    format: 'esm',
    target: 'es2023',
    metafile: true,
    logLevel: 'error',
  });
  return metafile;
}

await buildKernels();
writeLicences(await Promise.all([buildProgram(), buildPage()]));
writeFileSync(join(DIST, 'build-ids.json'), buildIds());
