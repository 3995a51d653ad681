import { extname } from 'node:path';
import { InputError } from '../errors.js';
import type { PropModel } from '../show/models/prop-model.js';
import type { PropSettings } from '../show/settings/prop.js';
import { readUserFile } from '../system/user-file.js';
import type { Loading } from './loading.js';
import { readObj } from './meshes/obj.js';
import type { Patch } from './meshes/soup.js';
import { readStl } from './meshes/stl.js';
import { MAX_MODEL_MEGABYTES } from './model-files.js';

async function readPatches(path: string, extension: string, loading: Loading): Promise<Patch[]> {
  if (['.gltf', '.glb', '.vrm'].includes(extension))
    return (await import('./meshes/gltf-mesh.js')).readGltfMesh(path, loading);
  if (extension !== '.obj' && extension !== '.stl')
    throw new InputError(`The mesh ${path} is not a .gltf, .glb, .obj or .stl file. Export it as one of those.`);
  const bytes = await readUserFile(path, 'mesh', MAX_MODEL_MEGABYTES);
  return extension === '.obj' ? readObj(bytes, path, loading) : readStl(bytes, `The mesh ${path}`);
}

/** The user's own object for the deformers, if the preset names one. */
export async function loadPropMesh(prop: PropSettings, loading: Loading): Promise<PropModel | undefined> {
  const path = prop.meshFile;
  if (path === undefined) return undefined;
  const extension = extname(path).toLowerCase();
  const patches = await readPatches(path, extension, loading);
  const { prepareMesh } = await import('./meshes/prepare.js');
  const model = await prepareMesh(patches, prop, extension === '.stl' ? 'z' : 'y', `The mesh ${path}`);
  if (prop.appears === 'never') loading.onNote?.(`This preset never shows the mesh ${path}. Try --preset fish.`);
  return model;
}
