import { dirname } from 'node:path';
import { type Document, type GLTF, Logger, PlatformIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { InputError, messageOf, SwagmusicError } from '../errors.js';
import { readUserFile } from '../system/user-file.js';
import { checkGltf } from './gltf-checks.js';
import type { Loading } from './loading.js';
import { MAX_MODEL_MEGABYTES, readSideFile } from './model-files.js';

export interface Gltf {
  document: Document;
  /** As stored, for extensions that the document leaves out. The document lists nodes and materials in its order. */
  json: GLTF.IGLTF;
}

/** Has no way to reach the network: every reference goes through `readSideFile`. */
class LocalIO extends PlatformIO {
  constructor(private readonly readReference: (reference: string) => Promise<Uint8Array>) {
    super();
  }

  protected readURI(reference: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(reference: string, type: 'text'): Promise<string>;
  protected async readURI(reference: string): Promise<Uint8Array | string> {
    // A copy, since the library assumes that a view is aligned and that `slice` copies.
    return new Uint8Array(await this.readReference(reference));
  }

  protected resolve = (_: string, reference: string): string => reference;
  protected dirname = dirname;
}

async function decodersFor({ extensionsUsed = [] }: GLTF.IGLTF): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  if (extensionsUsed.includes('KHR_draco_mesh_compression')) {
    decoders['draco3d.decoder'] = await (await import('draco3dgltf')).default.createDecoderModule();
  }
  if (extensionsUsed.some((name) => name.endsWith('_meshopt_compression'))) {
    const { MeshoptDecoder } = await import('meshoptimizer');
    await MeshoptDecoder.ready;
    decoders['meshopt.decoder'] = MeshoptDecoder;
  }
  return decoders;
}

/** The name under which the model itself is asked for. No reference in a file is empty. */
const MODEL_ITSELF = '';

/**
 * Reads glTF, GLB or VRM, with Draco and meshopt data decoded and animations left out. Its nodes form a tree.
 * `what` is the file's role in messages, such as "character".
 */
export async function readGltf(path: string, what: string, loading: Loading): Promise<Gltf> {
  const source = `The ${what} ${path}`;
  const bytes = await readUserFile(path, what, MAX_MODEL_MEGABYTES);
  const isBinary = bytes.toString('latin1', 0, 4) === 'glTF';
  if (isBinary && (bytes.length < 20 || bytes.readUInt32LE(8) > bytes.length)) {
    throw new InputError(`${source} is cut short. Download or export it again.`);
  }
  if (!isBinary && !/^\s*\{/.test(bytes.toString('utf8', 0, 256))) {
    throw new InputError(`${source} is not a glTF, GLB or VRM file. Export it again as GLB.`);
  }
  const sideFiles = new Map<string, Promise<Uint8Array>>([[MODEL_ITSELF, Promise.resolve(bytes)]]);
  const io = new LocalIO((reference) => {
    const file = sideFiles.get(reference) ?? readSideFile(path, reference, source, loading);
    sideFiles.set(reference, file);
    return file;
  });
  io.setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(ALL_EXTENSIONS);
  try {
    const { json, resources } = await io.readAsJSON(MODEL_ITSELF);
    checkGltf({ json, resources }, source);
    io.registerDependencies(await decodersFor(json));
    return { json, document: await io.readJSON({ json: { ...json, animations: [] }, resources }) };
  } catch (cause) {
    if (cause instanceof SwagmusicError) throw cause;
    throw new InputError(`${source} is damaged (${messageOf(cause).split('\n')[0].slice(0, 120)}). Export it again.`, {
      cause,
    });
  }
}
