import { type Material, type Node, Primitive, type Texture, type TextureInfo } from '@gltf-transform/core';
import type { PBRSpecularGlossiness, Transform } from '@gltf-transform/extensions';
import { Color, Matrix3, Matrix4, Vector3 } from 'three';
import { InputError } from '../../errors.js';
import { readGltf } from '../gltf.js';
import type { Loading } from '../loading.js';
import { COLOR, NORMAL, type Patch, UV } from './soup.js';
import { decodeTexture } from './textures.js';

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

interface Look {
  linear: number[];
  mirror: number;
  texture?: Texture | null;
  info?: TextureInfo | null;
}

function lookOf(material: Material | null): Look {
  if (!material) return { linear: [1, 1, 1], mirror: 0 };
  const older = material.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  if (older)
    return {
      linear: older.getDiffuseFactor(),
      mirror: 0,
      texture: older.getDiffuseTexture(),
      info: older.getDiffuseTextureInfo(),
    };
  const glow = material.getEmissiveTexture() ? [0, 0, 0] : material.getEmissiveFactor();
  // The factors are 1 wherever a map, which is not read, says how metallic it really is.
  const metal = material.getMetallicRoughnessTexture() ? 0 : material.getMetallicFactor();
  return {
    linear: glow.map((light, channel) => Math.max(light, material.getBaseColorFactor()[channel])),
    mirror: metal * (1 - material.getRoughnessFactor() ** 2),
    texture: material.getBaseColorTexture(),
    info: material.getBaseColorTextureInfo(),
  };
}

/** Each vertex's matrix: its node's, or the blend of its joints' where it is skinned. */
function placementOf(node: Node, primitive: Primitive): (vertex: number) => Matrix4 {
  const matrix = new Matrix4().fromArray(node.getWorldMatrix());
  const [skin, joints, weights] = [
    node.getSkin(),
    primitive.getAttribute('JOINTS_0'),
    primitive.getAttribute('WEIGHTS_0'),
  ];
  if (!skin || !joints || !weights) return () => matrix;
  const bones = skin.listJoints().map((joint, at) => {
    const unbind = skin.getInverseBindMatrices()?.getElement(at, [] as number[]) ?? new Matrix4().elements;
    return new Matrix4().fromArray(joint.getWorldMatrix()).multiply(new Matrix4().fromArray(unbind)).elements;
  });
  const [which, shares]: number[][] = [[], []];
  return (vertex) => {
    joints.getElement(vertex, which);
    if (!weights.getElement(vertex, shares).some(Boolean)) shares[0] = 1;
    matrix.elements.fill(0);
    shares.forEach((share, slot) => {
      for (let at = 0; share > 0 && at < 16; at++) matrix.elements[at] += share * bones[which[slot]]?.[at];
    });
    return matrix;
  };
}

function patchOf(
  node: Node,
  primitive: Primitive,
  loaderOf: (texture: Texture, cutOut: boolean) => Patch['loadTexture'],
): Patch[] {
  const [mode, indices, material] = [primitive.getMode(), primitive.getIndices(), primitive.getMaterial()];
  const [positions, normals, colors] = ['POSITION', 'NORMAL', 'COLOR_0'].map((name) => primitive.getAttribute(name));
  if (!positions || ![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(mode)) return [];
  const { linear, mirror, texture, info } = lookOf(material);
  const transform = info?.getExtension<Transform>('KHR_texture_transform');
  const uvs = texture && primitive.getAttribute(`TEXCOORD_${transform?.getTexCoord() ?? info?.getTexCoord() ?? 0}`);
  const toTexture = new Matrix3();
  if (transform)
    toTexture.setUvTransform(...transform.getOffset(), ...transform.getScale(), transform.getRotation(), 0, 0);
  const placement = placementOf(node, primitive);
  const mirrored = placement(0).determinant() < 0;
  const count = (indices ?? positions).getCount();
  const [point, color, turn, element] = [new Vector3(), new Color(), new Matrix3(), [] as number[]];
  const read: Patch['read'] = (corner, vertex) => {
    const triangle = Math.floor(corner / 3);
    const backwards = mirrored !== (mode === TRIANGLE_STRIP && triangle % 2 === 1);
    const within = backwards ? 2 - (corner % 3) : corner % 3;
    const listed = mode === TRIANGLE_FAN && within === 0 ? 0 : triangle * (mode === TRIANGLES ? 3 : 1) + within;
    const at = indices ? indices.getScalar(listed) : listed;
    const matrix = placement(at);
    point.fromArray(positions.getElement(at, element)).applyMatrix4(matrix).toArray(vertex);
    if (normals)
      point
        .fromArray(normals.getElement(at, element))
        .applyNormalMatrix(turn.getNormalMatrix(matrix))
        .toArray(vertex, NORMAL);
    if (uvs) point.fromArray(uvs.getElement(at, element)).setZ(1).applyMatrix3(toTexture).toArray(vertex, UV);
    const tint = colors?.getElement(at, element) ?? [1, 1, 1];
    color
      .setRGB(linear[0] * tint[0], linear[1] * tint[1], linear[2] * tint[2])
      .convertLinearToSRGB()
      .toArray(vertex, COLOR);
    vertex[COLOR + 3] = mirror;
  };
  const loadTexture = uvs ? loaderOf(texture, material?.getAlphaMode() !== 'OPAQUE') : undefined;
  return [{ triangles: mode === TRIANGLES ? Math.floor(count / 3) : Math.max(0, count - 2), read, loadTexture }];
}

/** Every triangle of a glTF or GLB file's scene, where the scene puts it. */
export async function readGltfMesh(path: string, loading: Loading): Promise<Patch[]> {
  const root = (await readGltf(path, 'mesh', loading)).document.getRoot();
  const [opaque, cut] = [0, 1].map(() => new Map<Texture, Patch['loadTexture']>());
  const loaderOf = (texture: Texture, cutOut: boolean): Patch['loadTexture'] => {
    const known = cutOut ? cut : opaque;
    const source = `The texture ${JSON.stringify(texture.getName() || texture.getURI().slice(0, 80))} of ${path}`;
    const load: Patch['loadTexture'] = () => {
      const bytes = texture.getImage();
      if (!bytes) throw new InputError(`${source} has no picture. Export the mesh again with its textures.`);
      return decodeTexture(bytes, source, cutOut);
    };
    if (!known.has(texture)) known.set(texture, load);
    return known.get(texture);
  };
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const nodes: Node[] = scene ? [] : root.listNodes();
  scene?.traverse((node) => nodes.push(node));
  return nodes.flatMap((node) =>
    (node.getMesh()?.listPrimitives() ?? []).flatMap((each) => patchOf(node, each, loaderOf)),
  );
}
