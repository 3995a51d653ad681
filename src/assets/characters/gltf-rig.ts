import { type Accessor, type GLTF, type Material, type Node, Primitive, type Skin } from '@gltf-transform/core';
import type { PBRSpecularGlossiness, Transform } from '@gltf-transform/extensions';
import { BufferAttribute, BufferGeometry, Color, Matrix3, Matrix4 } from 'three';
import { BONE_ROLES } from '../../show/settings/cast.js';
import { readGltf } from '../gltf.js';
import type { Loading } from '../loading.js';
import { type BoneMap, checkSize, type Rig, type RigMaterial, type RigPiece, type RigSkin } from './rig.js';

const GL_NEAREST = 9728;
const PLAIN: RigMaterial = { color: new Color(0.7, 0.7, 0.7), opacity: 1, cutoff: 0, blended: false, twoSided: false };

interface VrmExtensions {
  VRM?: { humanoid?: { humanBones?: { bone: string; node: number }[] } };
  VRMC_vrm?: { humanoid?: { humanBones?: Record<string, { node: number }> } };
}

function declaredBones(json: GLTF.IGLTF, indexOf: (stored: number) => number | undefined): BoneMap | undefined {
  const { VRM, VRMC_vrm } = (json.extensions ?? {}) as VrmExtensions;
  const old = VRM?.humanoid?.humanBones;
  const bones = VRMC_vrm?.humanoid?.humanBones ?? (old && Object.fromEntries(old.map((each) => [each.bone, each])));
  return bones && Object.fromEntries(BONE_ROLES.map((role) => [role, indexOf(bones[role]?.node)]));
}

/** The material, and the set of texture coordinates that it reads. */
function materialOf(material: Material): [RigMaterial, number] {
  const old = material.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  const [red, green, blue, opacity] = old?.getDiffuseFactor() ?? material.getBaseColorFactor();
  let image = old ? old.getDiffuseTexture() : material.getBaseColorTexture();
  let info = old ? old.getDiffuseTextureInfo() : material.getBaseColorTextureInfo();
  const color = new Color(red, green, blue);
  // Some exporters make a flat look from a black surface that glows.
  if (red + green + blue === 0) [image, info] = [material.getEmissiveTexture(), material.getEmissiveTextureInfo()];
  if (red + green + blue === 0 || !(image || material.getEmissiveTexture()))
    color.add(new Color(...material.getEmissiveFactor()));
  const shift = info?.getExtension<Transform>('KHR_texture_transform');
  const transform = new Matrix3();
  if (shift) transform.makeScale(...shift.getScale()).premultiply(new Matrix3().makeRotation(-shift.getRotation()));
  if (shift) transform.premultiply(new Matrix3().makeTranslation(...shift.getOffset()));
  const bytes = image?.getImage();
  const mode = material.getAlphaMode();
  const made: RigMaterial = {
    color,
    opacity,
    cutoff: mode === 'MASK' ? material.getAlphaCutoff() : 0,
    blended: mode === 'BLEND',
    twoSided: material.getDoubleSided(),
  };
  if (image && info && bytes) {
    const name = image.getURI() || image.getName() || material.getName();
    const pixelated = info.getMagFilter() === GL_NEAREST;
    made.texture = { name, bytes, transform, wrap: [info.getWrapS(), info.getWrapT()], pixelated };
  }
  return [made, shift?.getTexCoord() ?? info?.getTexCoord() ?? 0];
}

function trianglesOf(primitive: Primitive, vertexCount: number): Uint32Array {
  const listed = Uint32Array.from(primitive.getIndices()?.getArray() ?? Array(vertexCount).keys());
  const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return listed.subarray(0, listed.length - (listed.length % 3));
  if (mode !== TRIANGLE_STRIP && mode !== TRIANGLE_FAN) return new Uint32Array();
  return new Uint32Array(Math.max(0, listed.length - 2) * 3).map((_, at) => {
    const [triangle, corner] = [Math.floor(at / 3), at % 3];
    if (mode === TRIANGLE_FAN) return listed[corner && triangle + corner];
    return listed[triangle + (triangle % 2 ? 2 - corner : corner)];
  });
}

function attributeOf(accessor: Accessor): BufferAttribute {
  return new BufferAttribute(accessor.getArray() as Float32Array, accessor.getElementSize(), accessor.getNormalized());
}

function geometryOf(primitive: Primitive, uvSet: number): BufferGeometry {
  const geometry = new BufferGeometry();
  const semantics = {
    position: 'POSITION',
    normal: 'NORMAL',
    uv: `TEXCOORD_${uvSet}`,
    color: 'COLOR_0',
    skinIndex: 'JOINTS_0',
    skinWeight: 'WEIGHTS_0',
  };
  for (const [name, semantic] of Object.entries(semantics)) {
    const accessor = primitive.getAttribute(semantic);
    if (accessor) geometry.setAttribute(name, attributeOf(accessor));
  }
  return geometry;
}

export async function readGltfRig(path: string, loading: Loading): Promise<Rig> {
  const { document, json } = await readGltf(path, 'character', loading);
  const root = document.getRoot();
  const stored = root.listNodes();
  const order = stored.filter((node) => !node.getParentNode());
  const shown = new Set<Node>((root.getDefaultScene() ?? root.listScenes()[0])?.listChildren() ?? order);
  for (const node of order) {
    order.push(...node.listChildren());
    if (shown.has(node)) for (const child of node.listChildren()) shown.add(child);
  }
  const indices = new Map<Node | null, number>(order.map((node, index) => [node, index]));
  const skinOf = (skin: Skin): RigSkin => {
    const matrices = skin.getInverseBindMatrices();
    const joints = skin.listJoints().map((joint) => indices.get(joint) as number);
    const inverseBinds = joints.map((_, at) =>
      matrices ? new Matrix4().fromArray(matrices.getElement(at, [])) : new Matrix4(),
    );
    return { joints, inverseBinds };
  };
  const skins = new Map<Skin | null, RigSkin>(root.listSkins().map((skin) => [skin, skinOf(skin)]));
  const materials = new Map<Material | null, [RigMaterial, number]>(
    root.listMaterials().map((each) => [each, materialOf(each)]),
  );
  const declared = declaredBones(json, (index) => indices.get(stored[index]));
  const primitivesOf = (node: Node): Primitive[] => (shown.has(node) && node.getMesh()?.listPrimitives()) || [];
  const cornersOf = (primitive: Primitive): number =>
    (primitive.getIndices() ?? primitive.getAttribute('POSITION'))?.getCount() ?? 0;
  checkSize(order.flatMap(primitivesOf).map(cornersOf), path);
  const pieces = order.flatMap((node, index) =>
    primitivesOf(node).flatMap((primitive): RigPiece[] => {
      const [material, uvSet] = materials.get(primitive.getMaterial()) ?? [PLAIN, 0];
      const geometry = geometryOf(primitive, uvSet);
      // VRM's toon materials take no colour from vertices, so what is stored there is often a mask.
      if (declared && material.texture) geometry.deleteAttribute('color');
      const { position, skinIndex, skinWeight } = geometry.attributes;
      const skin = skinIndex && skinWeight && skins.get(node.getSkin());
      return position
        ? [{ node: index, geometry, indices: trianglesOf(primitive, position.count), skin, material }]
        : [];
    }),
  );
  const nodes = order.map((node) => ({
    name: node.getName(),
    parent: indices.get(node.getParentNode()) ?? -1,
    local: new Matrix4().fromArray(node.getMatrix()),
  }));
  return { nodes, pieces, declared };
}
