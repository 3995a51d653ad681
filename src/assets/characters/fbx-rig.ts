import { resolveObjectURL } from 'node:buffer';
import {
  Color,
  type Group,
  Loader,
  LoadingManager,
  Matrix3,
  type Mesh,
  type MeshPhongMaterial,
  type Object3D,
  RepeatWrapping,
  type SkinnedMesh,
  Texture,
} from 'three';
import { FBXLoader } from 'three/examples/jsm/loaders/FBXLoader.js';
import { InputError, messageOf } from '../../errors.js';
import { readUserFile } from '../../system/user-file.js';
import type { Loading } from '../loading.js';
import { MAX_MODEL_MEGABYTES, readSideFile } from '../model-files.js';
import { checkSize, GL_CLAMP, GL_REPEAT, type Rig, type RigMaterial } from './rig.js';

const FLIP_V = new Matrix3(1, 0, 0, 0, -1, 1, 0, 0, 1);

/** Notes where each texture is, and loads nothing. */
class TextureLister extends Loader<Texture> {
  readonly references = new Map<Texture, string>();

  override load(reference: string): Texture {
    const texture = new Texture();
    this.references.set(texture, reference);
    return texture;
  }
}

/** three's parser warns on the console, and sizes cameras by `window`. It never yields, so nothing else sees the stand-ins. */
function parseQuietly(bytes: Uint8Array, textures: TextureLister): Group {
  const loader = new FBXLoader(new LoadingManager().addHandler(/^/, textures));
  const { warn, error } = console;
  const lacksWindow = !('window' in globalThis);
  Object.assign(console, { warn() {}, error() {} });
  if (lacksWindow) Object.assign(globalThis, { window: { innerWidth: 1, innerHeight: 1 } });
  try {
    return loader.parse(new Uint8Array(bytes).buffer, '');
  } finally {
    Object.assign(console, { warn, error });
    if (lacksWindow) Reflect.deleteProperty(globalThis, 'window');
  }
}

function materialOf(source: MeshPhongMaterial, bytes: Uint8Array | undefined): RigMaterial {
  const { map, color, opacity, transparent } = source;
  const plain = { color, opacity, cutoff: 0, blended: transparent, twoSided: true };
  if (!map || !bytes) return plain;
  map.updateMatrix();
  const [across, down] = [map.wrapS, map.wrapT].map((mode) => (mode === RepeatWrapping ? GL_REPEAT : GL_CLAMP));
  const transform = FLIP_V.clone().multiply(map.matrix);
  // In FBX a texture takes the place of the colour.
  return {
    ...plain,
    color: new Color(1, 1, 1),
    texture: { name: map.name, bytes, transform, wrap: [across, down], pixelated: false },
  };
}

async function rigOf(scene: Group, readTexture: (texture: Texture) => Promise<Uint8Array>): Promise<Rig> {
  const rig: Rig = { nodes: [], pieces: [] };
  const indices = new Map<Object3D | null, number>();
  const idOf = (object: Object3D | null): unknown => (object as { ID?: number } | null)?.ID;
  scene.updateMatrixWorld(true);
  scene.traverse((object) => {
    const parent = indices.get(object.parent) ?? -1;
    // The parser repeats a bone, as its own child, for each further mesh that it moves.
    const repeats = parent >= 0 && idOf(object) !== undefined && idOf(object) === idOf(object.parent);
    const name = object.userData.originalName ?? object.name;
    indices.set(object, repeats ? parent : rig.nodes.push({ name, parent, local: object.matrix }) - 1);
  });
  for (const mesh of scene.getObjectsByProperty('isMesh', true) as (Mesh & Partial<SkinnedMesh>)[]) {
    const { geometry, skeleton, bindMatrix } = mesh;
    const node = indices.get(mesh) as number;
    const skin = skeleton &&
      bindMatrix && {
        joints: skeleton.bones.map((bone) => indices.get(bone) ?? node),
        inverseBinds: skeleton.boneInverses.map((inverse) => inverse.clone().multiply(bindMatrix)),
      };
    const sources = [mesh.material].flat() as MeshPhongMaterial[];
    const corners = sources.map((): number[] => []);
    const whole = { start: 0, count: geometry.attributes.position?.count ?? 0, materialIndex: 0 };
    for (const { start, count, materialIndex = 0 } of sources.length > 1 && geometry.groups.length > 0
      ? geometry.groups
      : [whole]) {
      for (let corner = start; corner < start + count; corner++) corners[materialIndex].push(corner);
    }
    if (!geometry.attributes.normal) geometry.computeVertexNormals();
    if (sources.some(({ map }) => map)) geometry.deleteAttribute('color');
    for (const [at, source] of sources.entries()) {
      if (corners[at].length === 0) continue;
      const material = materialOf(source, source.map ? await readTexture(source.map) : undefined);
      rig.pieces.push({ node, geometry, indices: Uint32Array.from(corners[at]), skin, material });
    }
  }
  return rig;
}

export async function readFbxRig(path: string, loading: Loading): Promise<Rig> {
  const source = `The character ${path}`;
  const bytes = await readUserFile(path, 'character', MAX_MODEL_MEGABYTES);
  const textures = new TextureLister();
  const pictures = new Map<string, Promise<Uint8Array>>();
  const readPicture = async (reference: string): Promise<Uint8Array> => {
    const embedded = resolveObjectURL(reference);
    if (embedded) return new Uint8Array(await embedded.arrayBuffer());
    if (reference.startsWith('data:')) return Buffer.from(reference.slice(reference.indexOf(',') + 1), 'base64');
    return readSideFile(path, reference, source, loading);
  };
  let scene: Group;
  try {
    scene = parseQuietly(bytes, textures);
  } catch (cause) {
    const reason = /version not supported/.test(messageOf(cause))
      ? 'an FBX from before 2011'
      : 'damaged, or not an FBX file';
    throw new InputError(`${source} is ${reason}. Export it again as binary FBX or as GLB.`, { cause });
  }
  try {
    const meshes = scene.getObjectsByProperty('isMesh', true) as Mesh[];
    checkSize(
      meshes.map(({ geometry }) => geometry.attributes.position?.count ?? 0),
      path,
    );
    return await rigOf(scene, (texture) => {
      const reference = textures.references.get(texture);
      if (!reference) {
        throw new InputError(
          `${source} has a texture with no picture that can be read. Export it again with PNG or JPEG textures.`,
        );
      }
      const picture = pictures.get(reference) ?? readPicture(reference);
      pictures.set(reference, picture);
      return picture;
    });
  } finally {
    for (const reference of textures.references.values()) URL.revokeObjectURL(reference);
  }
}
