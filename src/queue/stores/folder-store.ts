import { access, constants, mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, JobError } from '../../errors.js';
import { errorCode, explainFileError } from '../../system/file-errors.js';
import { hasExpired, LARGE_BUDGET_BYTES, objectName, type Store } from './store.js';

/** A file that is read while half written fails its parcel's hash, so it needs no hidden name meanwhile. */
export async function openFolderStore(folder: string): Promise<Store> {
  const complaint = (cause: unknown): string => `Cannot use the store ${folder}: ${explainFileError(cause)}.`;
  const refuse = (cause: unknown): never => {
    throw new JobError(complaint(cause), { cause });
  };
  const pathOf = (name: string): string => join(folder, objectName(name));
  await mkdir(folder, { recursive: true })
    .then(() => access(folder, constants.W_OK))
    .catch((cause) => Promise.reject(new InputError(complaint(cause), { cause })));
  return {
    description: 'a folder as --store',
    budgetBytes: LARGE_BUDGET_BYTES,
    put: (name, bytes) => writeFile(pathOf(name), bytes).catch(refuse),
    get: (name) => readFile(pathOf(name)).catch((error) => (errorCode(error) === 'ENOENT' ? undefined : refuse(error))),
    remove: (name) => rm(pathOf(name), { force: true }),
    async sweep() {
      for (const file of await readdir(folder).catch(refuse)) {
        const stats = await stat(join(folder, file)).catch(() => undefined);
        if (stats?.isFile() && hasExpired(file, stats.mtimeMs)) await rm(join(folder, file), { force: true });
      }
    },
  };
}
