import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// This module runs from dist/ when built and from src/system/ under the tests.
const ROOT = new URL(existsSync(new URL('../package.json', import.meta.url)) ? '..' : '../..', import.meta.url);

/** The path of a file that ships in the package. */
export function packageFile(relativePath: string): string {
  return fileURLToPath(new URL(relativePath, ROOT));
}

export function packageVersion(): string {
  return (JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as { version: string }).version;
}

/** Changes whenever the code of that part does, so that nothing made by other code is ever reused. */
export function buildId(part: 'product' | 'analysis' = 'product'): string {
  return JSON.parse(readFileSync(packageFile('dist/build-ids.json'), 'utf8'))[part];
}

/** A WebAssembly module built from `src/kernels/NAME.ts`. */
export function kernelModule(name: string): WebAssembly.Module {
  return new WebAssembly.Module(readFileSync(packageFile(`dist/kernels/${name}.wasm`)));
}
