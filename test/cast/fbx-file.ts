// Writes a figure as binary FBX 7.4, laid out as Mixamo's are: centimetres, two skinned meshes, a camera.
import { Matrix4 } from 'three';
import { boxOf, jointsOf, NAMINGS } from './rigs.js';

const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
const tagged = (tag, ...parts) =>
  Buffer.concat([
    Buffer.from(tag),
    ...parts.map((part) =>
      Buffer.from(part.buffer ? new Uint8Array(part.buffer, part.byteOffset, part.byteLength) : part),
    ),
  ]);

function property(value) {
  if (typeof value === 'bigint') return tagged('L', new BigInt64Array([value]));
  if (typeof value === 'number') return tagged('D', new Float64Array([value]));
  if (typeof value === 'string') return tagged('S', words(value.length), value);
  if (Buffer.isBuffer(value)) return tagged('R', words(value.length), value);
  return tagged(value instanceof Int32Array ? 'i' : 'd', words(value.length, 0, value.byteLength), value);
}

function record([name, values, children = []], start) {
  const properties = Buffer.concat(values.map(property));
  const parts = [Buffer.from([name.length]), Buffer.from(name), properties];
  const end = () => parts.reduce((sum, part) => sum + part.length, start + 12);
  for (const child of children) parts.push(record(child, end()));
  if (children.length > 0) parts.push(Buffer.alloc(13));
  return Buffer.concat([words(end(), values.length, properties.length), ...parts]);
}

/** `picture` is embedded if given; otherwise the file only names `pictureName`. */
export function fbxOf({ picture, pictureName = 'C:\\Users\\someone\\skin.png' } = {}) {
  const [objects, links] = [[], []];
  const add = (kind, name, type, children, owner, slot) => {
    const id = BigInt(objects.length + 100);
    objects.push([kind, [id, `${name}\0\x01${kind}`, type], [['Version', [100]], ...children]]);
    if (owner !== undefined) links.push(['C', slot ? ['OP', id, owner, slot] : ['OO', id, owner]]);
    return id;
  };
  const settings = (name, type, ...values) => ['Properties70', [], [['P', [name, type, '', 'A', ...values]]]];
  const joints = jointsOf();
  const bones = {};
  for (const [index, { role, parent, at }] of joints.entries()) {
    const offset = at.clone().sub(joints.find((joint) => joint.role === parent)?.at ?? { x: 0, y: 0, z: 0 });
    const place = settings('Lcl Translation', 'Lcl Translation', ...offset.multiplyScalar(100));
    bones[role] = add('Model', NAMINGS.mixamo(role, index), 'LimbNode', [place], bones[parent] ?? 0n);
  }
  add('NodeAttribute', 'camera', 'Camera', [], add('Model', 'camera', 'Camera', [], 0n));
  const material = add('Material', 'skin', '', [
    ['ShadingModel', ['unheard of']],
    settings('DiffuseColor', 'Color', 0.5, 0.5, 0.5),
  ]);
  const names = [
    ['FileName', [pictureName]],
    ['RelativeFilename', [pictureName]],
  ];
  const texture = add('Texture', 'skin', '', names, material, 'DiffuseColor');
  add('Video', 'skin', 'Clip', picture ? [...names, ['Content', [picture]]] : names, texture);
  for (const isLeg of [false, true]) {
    const own = joints.filter(({ role }) => /Leg|Foot|Toes/.test(role) === isLeg);
    const points = own.flatMap((joint) => [
      ...boxOf(joint).toNonIndexed().scale(100, 100, 100).attributes.position.array,
    ]);
    const corners = Int32Array.from({ length: points.length / 3 }, (_, at) => (at % 3 === 2 ? ~at : at));
    const uvs = [
      ['MappingInformationType', ['ByPolygonVertex']],
      ['ReferenceInformationType', ['Direct']],
      ['UV', [Float64Array.from({ length: corners.length * 2 }, () => (isLeg ? 0.2 : 0.8))]],
    ];
    const mesh = add('Model', isLeg ? 'Legs' : 'Body', 'Mesh', [], 0n);
    links.push(['C', ['OO', material, mesh]]);
    const geometry = add(
      'Geometry',
      '',
      'Mesh',
      [
        ['Vertices', [Float64Array.from(points)]],
        ['PolygonVertexIndex', [corners]],
        ['LayerElementUV', [0], uvs],
      ],
      mesh,
    );
    const skin = add('Deformer', '', 'Skin', [], geometry);
    for (const joint of joints) {
      const moved = Int32Array.from({ length: 36 }, (_, at) => own.indexOf(joint) * 36 + at);
      const weights = own.includes(joint)
        ? [
            ['Indexes', [moved]],
            ['Weights', [new Float64Array(36).fill(1)]],
          ]
        : [];
      const link = Float64Array.from(new Matrix4().setPosition(joint.at.clone().multiplyScalar(100)).elements);
      links.push([
        'C',
        ['OO', bones[joint.role], add('Deformer', '', 'Cluster', [...weights, ['TransformLink', [link]]], skin)],
      ]);
    }
  }
  let file = Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\x1a\0'), words(7400)]);
  for (const top of [
    ['Objects', [], objects],
    ['Connections', [], links],
  ])
    file = Buffer.concat([file, record(top, file.length)]);
  return Buffer.concat([file, Buffer.alloc(13 + 160)]);
}
