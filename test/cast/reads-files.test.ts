import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, EXTTextureWebP, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { createCanvas } from '@napi-rs/canvas';
import draco from 'draco3dgltf';
import fc from 'fast-check';
import { MeshoptEncoder } from 'meshoptimizer';
import { expect, test, vi } from 'vitest';
import { JOINT } from '../../src/dance/skeleton.js';
import { InputError } from '../../src/errors.js';
import { ROW } from '../../src/show/models/character-model.js';
import { scratchFolder } from '../support/scratch.js';
import { fbxOf } from './fbx-file.js';
import { load, loadRig, pictureOf, rigOf, saved, savedGlb } from './rigs.js';

const [RED, BLUE, GREEN] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 255, 0, 255],
];

/** The colour of the first vertex that a joint moves. */
function colorOn({ vertices, tints }, joint) {
  const vertex = vertices.findIndex((bone, at) => at % ROW.size === ROW.bones && bone === JOINT[joint]);
  return [...tints.subarray(Math.floor(vertex / ROW.size) * 4).slice(0, 4)];
}

/** Saves a painted figure as .gltf with files beside it, after `edit` has changed its JSON. */
async function savedGltf(edit = () => {}) {
  const { document, paint } = rigOf();
  paint(pictureOf(RED, BLUE)).getBaseColorTexture().setURI('my%20skin.png');
  const path = join(scratchFolder(), 'figure.gltf');
  await new NodeIO().write(path, document);
  const json = JSON.parse(readFileSync(path, 'utf8'));
  edit(json);
  writeFileSync(path, JSON.stringify(json));
  return path;
}

test('keeps textures, tells of side files, and notices when one changes or goes', async () => {
  const path = await savedGltf();
  const picture = join(dirname(path), 'my skin.png');
  for (const _ of ['converted', 'cached']) {
    const model = await load(path);
    expect([colorOn(model, 'head'), colorOn(model, 'leftFoot')]).toEqual([RED, BLUE]);
    expect(model.inputs.sort()).toEqual([join(dirname(path), 'figure.bin'), picture]);
  }
  writeFileSync(picture, pictureOf(GREEN));
  expect(colorOn(await load(path), 'head')).toEqual(GREEN);
  writeFileSync(picture, 'not a picture');
  await expect(load(path)).rejects.toThrow(/figure\.gltf has a texture, "my%20skin\.png", that is not a JPEG/);
  rmSync(picture);
  await expect(load(path)).rejects.toThrow(/figure\.gltf needs the texture "my%20skin\.png", which is missing/);
});

test('a byte order mark and CRLF change nothing', async () => {
  const path = await savedGltf();
  const { vertices } = await load(path);
  writeFileSync(
    path,
    `\uFEFF\r\n${JSON.stringify(JSON.parse(readFileSync(path, 'utf8')), null, 1).replaceAll('\n', '\r\n')}`,
  );
  expect((await load(path)).vertices).toEqual(vertices);
});

test.each([
  ['Draco', KHRDracoMeshCompression],
  ['meshopt', EXTMeshoptCompression],
])('reads %s with WebP', async (_, Compression) => {
  await MeshoptEncoder.ready;
  const { document, paint } = rigOf();
  const canvas = createCanvas(4, 4);
  Object.assign(canvas.getContext('2d'), { fillStyle: '#0f0' }).fillRect(0, 0, 4, 4);
  paint(canvas.toBuffer('image/webp', 100)).getBaseColorTexture().setMimeType('image/webp');
  for (const extension of [Compression, EXTTextureWebP]) document.createExtension(extension).setRequired(true);
  const encoders = { 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder };
  const io = new NodeIO().registerExtensions([Compression, EXTTextureWebP]).registerDependencies(encoders);
  const model = await load(await savedGlb(document, io));
  expect(colorOn(model, 'head')[1]).toBeGreaterThan(250);
  expect(model.bones[JOINT.head].position[1]).toBeCloseTo((await loadRig()).bones[JOINT.head].position[1]);
});

test('reads binary FBX in silence, with its texture inside or beside it', async () => {
  const warn = vi.spyOn(console, 'warn');
  const model = await load(saved(fbxOf({ picture: pictureOf(RED, BLUE) }), 'Figure.FBX'));
  expect([colorOn(model, 'head'), colorOn(model, 'leftFoot')]).toEqual([RED, BLUE]);
  for (const [at, { position }] of (await loadRig()).bones.entries())
    expect(model.bones[at].position[1]).toBeCloseTo(position[1]);
  expect(warn).not.toHaveBeenCalled();
  expect([console.warn, 'window' in globalThis]).toEqual([warn, false]);
  const path = saved(fbxOf(), 'figure.fbx');
  await expect(load(path)).rejects.toThrow(/needs the texture "skin\.png", which is missing/);
  writeFileSync(join(dirname(path), 'skin.png'), pictureOf(GREEN));
  expect(colorOn(await load(path), 'head')).toEqual(GREEN);
});

test('a model never fetches a link', async () => {
  const onConnection = vi.fn();
  const server = createServer().on('connection', onConnection);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const link = `http://127.0.0.1:${server.address().port}/skin.png`;
  const paths = [
    await savedGltf((json) => Object.assign(json.images[0], { uri: link })),
    await savedGltf((json) => Object.assign(json.buffers[0], { uri: link })),
    saved(fbxOf({ pictureName: link }), 'figure.fbx'),
  ];
  for (const path of paths) await expect(load(path)).rejects.toThrow(/points to the link "http:.*fetch nothing/);
  server.close();
  expect(onConnection).not.toHaveBeenCalled();
});

// biome-ignore format: a table
test.each([
  ['no skeleton', (json) => Object.assign(json, { nodes: [{ mesh: 0 }], skins: [], scenes: [{ nodes: [0] }] }), /has no humanoid skeleton.*--mesh/],
  ['one arm', (json) => { for (const node of json.nodes.filter(({ name }) => /Left.*Arm/.test(name))) Object.assign(node, { name: 'x', scale: [0.3, 0.3, 0.3] }); }, /no bone that looks like .*leftLowerArm/],
  ['a loop of nodes', (json) => Object.assign(json.nodes[4], { children: [0] }), /nodes form a loop/],
  ['an array past its data', (json) => Object.assign(json.accessors[1], { count: 1e5 }), /runs past its data/],
  ['a huge array', (json) => json.accessors.push({ count: 2e9, type: 'VEC3', componentType: 5126 }), /unpacks to over 1024 MB/],
  ['one mesh shown too often', (json) => { while (json.nodes.length < 4100) json.scenes[0].nodes.push(json.nodes.push({ mesh: 0 }) - 1); }, /over 1,000,000 triangles/],
  ['an unknown extension', (json) => Object.assign(json, { extensionsRequired: ['ACME_x'] }), /needs the extension ACME_x/],
  ['another version', (json) => Object.assign(json.asset, { version: '1.0' }), /is not glTF 2.0/],
])('names the cause of %s', async (_, edit, message) => {
  await expect(load(await savedGltf(edit))).rejects.toThrow(message);
});

test('a damaged file gives a usable character or a message of one line', async () => {
  const files = { glb: await new NodeIO().writeBinary(rigOf().document), fbx: fbxOf({ picture: pictureOf(RED) }) };
  await expect(load(saved(files.glb.subarray(0, 9000)))).rejects.toThrow(/is cut short/);
  await expect(load(saved('', 'empty.fbx'))).rejects.toThrow(/damaged, or not an FBX/);
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 6 });
  const check = async (format, changes) => {
    const bytes = Uint8Array.from(files[format]);
    for (const [at, value] of changes) bytes[(at * 7919) % bytes.length] = value;
    const result = await load(saved(bytes, `figure.${format}`)).catch((error) => error);
    if (result instanceof Error)
      expect([result.constructor, result.message.includes('\n')]).toEqual([InputError, false]);
    else
      expect([...result.vertices, ...result.bones.flatMap(({ position }) => position)].every(Number.isFinite)).toBe(
        true,
      );
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom('glb', 'fbx'), edits, check), { numRuns: 30 });
});

test('scenery is left out, and a bare skeleton gets a body', async () => {
  const { document, scene } = rigOf();
  const body = scene.listChildren().at(-1);
  body.setSkin(null);
  const { notes, vertices } = await load(await savedGlb(document));
  expect(notes).toEqual([
    expect.stringMatching(/parts that no bone moves/),
    expect.stringMatching(/mannequin stands in/),
  ]);
  expect(vertices.length).toBeGreaterThan(0);
});

test('a heavy mesh is simplified, and closed shells lose their backs', async () => {
  const { document, material } = rigOf({ segments: 8 });
  material.setDoubleSided(true);
  const { levels } = await load(await savedGlb(document));
  const boxes = 21;
  expect(levels[0].indices[0].length / 3).toBeGreaterThanOrEqual(boxes * 10);
  expect(levels[0].indices[0].length / 3).toBeLessThan(boxes * 20);
});
