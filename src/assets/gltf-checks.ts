import { Accessor, GLB_BUFFER, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { InputError } from '../errors.js';

const MAX_NODES = 20_000;
const MAX_DEPTH = 256;
const MAX_DECODED_MEGABYTES = 1024;

function checkTree(nodes: GLTF.INode[]): void {
  const parents = new Map<number, number>();
  nodes.forEach(({ children = [] }, node) => {
    for (const child of children) parents.set(Number(child), node);
  });
  for (const node of parents.keys()) {
    let depth = 0;
    for (let above = parents.get(node); above !== undefined; above = parents.get(above)) {
      if (++depth > MAX_DEPTH) throw new Error(`its nodes form a loop, or are over ${MAX_DEPTH} deep`);
    }
  }
}

function checkRanges({ json: { buffers = [], bufferViews = [], accessors = [] }, resources }: JSONDocument): void {
  for (const { buffer, byteOffset = 0, byteLength, extensions } of bufferViews) {
    // A compressed view lies in a buffer that is not stored.
    const stored = extensions ? undefined : resources[buffers[buffer].uri ?? GLB_BUFFER];
    if (stored && byteOffset + byteLength > stored.length) throw new Error('its data is cut short');
  }
  for (const { bufferView, byteOffset = 0, count, type, componentType } of accessors) {
    if (bufferView === undefined) continue;
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    const { byteStride = size, byteLength } = bufferViews[bufferView];
    if (byteOffset + (count - 1) * byteStride + size > byteLength) throw new Error('an array runs past its data');
  }
}

/** Refuses what the decoder would hang on, run out of memory on, or read wrongly. A plain Error tells of damage. */
export function checkGltf(file: JSONDocument, source: string): void {
  const { asset, nodes = [], accessors = [], bufferViews = [], extensionsRequired = [] } = file.json;
  if (asset?.version !== '2.0') throw new InputError(`${source} is not glTF 2.0. Export it again as GLB.`);
  const unknown = extensionsRequired.find(
    (name) => !name.startsWith('VRM') && !ALL_EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name),
  );
  if (unknown) throw new InputError(`${source} needs the extension ${unknown}. Export it again without that.`);
  file.json.extensionsRequired = extensionsRequired.filter((name) => !name.startsWith('VRM'));
  if (nodes.length > MAX_NODES) throw new InputError(`${source} has over ${MAX_NODES} nodes. Join some of its parts.`);
  const packed = bufferViews.flatMap(({ extensions = {} }) => Object.values(extensions) as Record<string, number>[]);
  const sizes = [
    accessors.map(({ count, type }) => count * Accessor.getElementSize(type) * 4),
    packed.map(({ count = 0, byteStride = 0 }) => count * byteStride),
  ];
  if (sizes.some((list) => list.reduce((sum, bytes) => sum + Math.abs(bytes), 0) > MAX_DECODED_MEGABYTES * 2 ** 20)) {
    throw new InputError(`${source} unpacks to over ${MAX_DECODED_MEGABYTES} MB. Simplify it, or export less of it.`);
  }
  checkTree(nodes);
  checkRanges(file);
}
