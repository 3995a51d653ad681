import { extname } from 'node:path';
import { MeshoptEncoder, MeshoptSimplifier } from 'meshoptimizer';
import { InputError, messageOf, SwagmusicError } from '../../errors.js';
import type { CharacterModel } from '../../show/models/character-model.js';
import type { CharacterChoice } from '../../show/settings/cast.js';
import type { Loading } from '../loading.js';
import { bodyOf } from './body.js';
import { findBones } from './find-bones.js';
import { levelsOf } from './levels.js';
import { materialsOf } from './materials.js';
import type { Rig } from './rig.js';
import { stand } from './stand.js';
import { weld } from './weld.js';

async function readRig(path: string, loading: Loading): Promise<Rig> {
  if (extname(path).toLowerCase() === '.fbx') return (await import('./fbx-rig.js')).readFbxRig(path, loading);
  return (await import('./gltf-rig.js')).readGltfRig(path, loading);
}

/** Reads a rigged model and makes it ready to dance. */
export async function convertCharacter(
  path: string,
  choice: CharacterChoice,
  loading: Loading,
): Promise<CharacterModel> {
  const source = `The character ${path}`;
  if (/^\.(obj|stl|ply)$/i.test(extname(path))) {
    throw new InputError(
      `${source} is in a format that holds no skeleton. Use glTF, GLB, VRM or FBX, or show it with --mesh.`,
    );
  }
  await Promise.all([MeshoptSimplifier.ready, MeshoptEncoder.ready]);
  try {
    const rig = await readRig(path, loading);
    const body = bodyOf(rig);
    const map = findBones(body.nodes, rig.declared, choice.bones, source);
    const { bones, sole, pieces, remarks } = stand(body, map, choice.height);
    for (const remark of remarks) loading.onNote?.(`${source} ${remark}.`);
    const { materials, chosen } = await materialsOf(pieces, source);
    return { bones, sole, materials, ...levelsOf(weld(pieces, chosen), materials, bones) };
  } catch (cause) {
    if (cause instanceof SwagmusicError) throw cause;
    // Only our own plain errors are written for people.
    const detail = (cause as Error).name === 'Error' ? messageOf(cause) : 'its parts do not fit together';
    throw new InputError(`${source} is damaged (${detail}). Export it again.`, { cause });
  }
}
