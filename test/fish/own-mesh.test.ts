import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { Box3, BoxGeometry, SphereGeometry, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { loadPropMesh } from '../../src/assets/prop-mesh.js';
import { InputError } from '../../src/errors.js';
import { propSettings } from '../../src/show/settings/prop.js';
import { scratchFolder } from '../support/scratch.js';
import { drawShow, syntheticShow } from '../support/show.js';

/** Loads the first of these files, with the others beside it. */
async function load(files, fields = {}) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const [inputs, notes] = [[], []];
  const loading = { onInput: (path) => inputs.push(path.slice(folder.length + 1)), onNote: (note) => notes.push(note) };
  const settings = propSettings.parse({ meshFile: join(folder, Object.keys(files)[0]), ...fields });
  return { model: await loadPropMesh(settings, loading), inputs, notes };
}

const cornersOf = (geometry) => [...geometry.toNonIndexed().attributes.position.array];
const chunks = (list, size) =>
  Array.from({ length: list.length / size }, (_, at) => list.slice(at * size, (at + 1) * size));

function binaryStl(corners) {
  const bytes = Buffer.alloc(84 + (corners.length / 9) * 50);
  bytes.write('solid, as some exporters begin a binary file');
  bytes.writeUInt32LE(corners.length / 9, 80);
  for (const [at, value] of corners.entries()) bytes.writeFloatLE(value, 96 + Math.floor(at / 9) * 50 + (at % 9) * 4);
  return bytes;
}

function textStl(corners) {
  const loop = (facet) => chunks(facet, 3).map((point) => `vertex ${point.join(' ')}\n`);
  const facets = chunks(corners, 9).map(
    (facet) => `facet normal 0 0 0\nouter loop\n${loop(facet).join('')}endloop\nendfacet\n`,
  );
  return `solid box\n${facets.join('')}endsolid box\n`;
}

/** Red above, blue below. */
const FLAG = PNG.sync.write(
  Object.assign(new PNG({ width: 1, height: 8 }), {
    data: Buffer.from([0, 1].flatMap((half) => Array(4).fill(half ? [0, 0, 255, 255] : [255, 0, 0, 255])).flat()),
  }),
);
const SQUARE = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n';
const BOX = cornersOf(new BoxGeometry(20, 10, 40).translate(500, 0, -30));

function trianglesOf({ surfaces }) {
  return surfaces.flatMap(({ positions, indices }) =>
    chunks([...indices], 3).map(
      (face) => new Triangle(...face.map((at) => new Vector3().fromArray(positions, at * 3))),
    ),
  );
}
const edgesOf = (model) =>
  trianglesOf(model).flatMap(({ a, b, c }) => [
    [a, b],
    [b, c],
    [c, a],
  ]);
const areaOf = (model) => trianglesOf(model).reduce((sum, triangle) => sum + triangle.getArea(), 0);

test('an STL is centred, scaled, stood up and chromed, whether binary or text', async () => {
  const { model } = await load({ 'box.STL': binaryStl(BOX) });
  const box = new Box3().setFromArray(model.surfaces[0].positions);
  expect([box.min.toArray(), box.max.toArray()]).toEqual([
    [-0.25, -0.5, -0.125],
    [0.25, 0.5, 0.125],
  ]);
  expect(model).toMatchObject({ extent: [0.5, 1, 0.25], solid: true });
  expect(new Set(model.surfaces[0].colors)).toEqual(new Set([1]));
  expect((await load({ 'box.stl': `\ufeff${textStl(BOX).toUpperCase().replaceAll('\n', '\r\n')}` })).model).toEqual(
    model,
  );
  expect(structuredClone(model)).toEqual(model);
});

test('a coarse mesh is subdivided without cracks, and keeps its hard edges', async () => {
  const side = fc.integer({ min: 1, max: 9 });
  const property = fc.asyncProperty(side, side, side, async (...sides) => {
    const { model } = await load({ 'box.stl': binaryStl(cornersOf(new BoxGeometry(...sides))) });
    const edges = edgesOf(model);
    const name = (ends) => ends.map((end) => end.toArray()).join();
    const known = new Set(edges.map(name));
    expect(edges.every(([from, to]) => known.has(name([to, from])) && from.distanceTo(to) < 0.1)).toBe(true);
    expect(new Set(model.surfaces[0].normals.map(Math.abs))).toEqual(new Set([0, 1]));
  });
  await fc.assert(property, { numRuns: 4 });
});

test('a huge mesh is simplified, and keeps its shape', async () => {
  const { model } = await load({ 'ball.stl': binaryStl(cornersOf(new SphereGeometry(3, 180, 90))) });
  expect(model.surfaces[0].indices.length / 3).toBeLessThanOrEqual(16_000);
  expect(areaOf(model)).toBeCloseTo(Math.PI, 1);
});

test('a mesh that is inside out is put right', async () => {
  const { model } = await load({ 'box.stl': binaryStl(chunks(BOX, 3).toReversed().flat()) });
  expect(trianglesOf(model).every((face) => face.getNormal(new Vector3()).dot(face.a) > 0)).toBe(true);
});

test('a concave logo that lies flat is stood up, the right way round and with its notch', async () => {
  const outline = [
    [0, 0],
    [2, 0],
    [2, 1],
    [1, 1],
    [1, 2],
    [0, 2],
  ];
  const obj = `${outline.map(([x, y]) => `v ${x} 0 ${-y}\n`).join('')}f -4 -3 -2 -1 -6 -5\n`;
  const { model } = await load({ 'l.obj': obj });
  expect(model).toMatchObject({ extent: [1, 1, 0], solid: false });
  expect(areaOf(model)).toBeCloseTo(0.75, 5);
  expect(trianglesOf(model).some(({ a }) => a.x > 0 && a.y > 0)).toBe(false);
  expect((await load({ 'l.obj': obj }, { meshUp: 'y' })).model.extent).toEqual([1, 0, 1]);
});

test('an OBJ gives the same mesh however it was saved', async () => {
  const { model } = await load({ 'a.obj': SQUARE });
  const variants = [
    `\ufeff${SQUARE.replaceAll('\n', ' \r\n\r\n')}`,
    SQUARE.replaceAll(' ', '\t').replaceAll('\n', '\r').toUpperCase(),
    SQUARE.replace(' 3/3', ' \\\n3/3').replaceAll('0\n', '0 # note\n'),
    Buffer.from(`# \xa9 C:\\models\\\n${SQUARE}`, 'latin1'),
  ];
  for (const variant of variants) expect((await load({ 'a.obj': variant })).model).toEqual(model);
});

const TEXTURED = {
  'a.obj': `mtllib my look.mtl\nusemtl flag\n${SQUARE}`,
  'my look.mtl': 'newmtl flag\nKd 0 0 0\nmap_Kd -s 1 1 1 C:\\art\\a flag.png\n',
  'a flag.png': FLAG,
};

test('an OBJ is drawn in its own texture, the right way up, and reports its side files', async () => {
  const { model, inputs } = await load(TEXTURED);
  expect(inputs).toEqual(['my look.mtl', 'a flag.png']);
  const camera = { mode: 'keyframes', keyframes: [{ at: 0, position: [0, 1.3, 2], lookAt: [0, 1.3, 0] }] };
  const show = await syntheticShow({ preset: { extends: 'fish', camera }, assets: { prop: model }, transparent: true });
  const { pixel } = await drawShow(show, 0);
  expect(pixel(160, 55)).toSatisfy(([red, , blue]) => red > blue + 100);
  expect(pixel(160, 125)).toSatisfy(([red, , blue]) => blue > red + 100);
  expect((await load(TEXTURED, { material: { finish: 'chrome' } })).model.surfaces[0].texture).toBeUndefined();
});

test('a texture is found in any letter case', async () => {
  const { 'a flag.png': flag, ...others } = TEXTURED;
  expect((await load({ ...others, 'A FLAG.PNG': flag })).inputs).toEqual(['my look.mtl', 'A FLAG.PNG']);
});

test('a GLB keeps its colour and its layout, with mirrored parts facing out', async () => {
  const document = new Document();
  const positions = document.createAccessor().setType('VEC3').setBuffer(document.createBuffer());
  const primitive = document
    .createPrimitive()
    .setMaterial(document.createMaterial().setBaseColorFactor([1, 0.214, 0, 1]));
  primitive.setAttribute('POSITION', positions.setArray(new Float32Array(cornersOf(new BoxGeometry()))));
  const mesh = document.createMesh().addPrimitive(primitive);
  const twin = document.createNode().setMesh(mesh).setTranslation([3, 0, 0]).setScale([-1, 1, 1]);
  document.createScene().addChild(document.createNode().setMesh(mesh)).addChild(twin);
  const { model } = await load({ 'a.glb': await new NodeIO().writeBinary(document) });
  expect(model).toMatchObject({ extent: [1, 0.25, 0.25], solid: true });
  expect([...model.surfaces[0].colors.subarray(0, 4)]).toEqual([1, 0.5, 0, 0].map((value) => expect.closeTo(value, 2)));
});

test('an OBJ without its materials is chrome, with a note', async () => {
  const { model, notes } = await load({ 'a.obj': TEXTURED['a.obj'] });
  expect(notes).toEqual([expect.stringMatching(/without the materials in "my look.mtl"/)]);
  expect(model.surfaces[0].colors[3]).toBe(1);
});

test.each([
  [{ 'a.fbx': '' }, /not a \.gltf, \.glb, \.obj or \.stl/],
  [{ 'a.obj': 'v 0 0 0\n' }, /no faces/],
  [{ 'a.obj': 'v 0 0 0\nf 1 1 1\n' }, /no size/],
  [{ 'a.obj': 'v 0 0 0\nf 1 2 3\n' }, /line 2: there is no vertex "2"/],
  [{ 'a.obj': '\nv 0,5 0 0\n' }, /line 2: expected 3 numbers such as 0.5/],
  [{ 'a.obj': Buffer.from(SQUARE, 'utf16le') }, /UTF-8/],
  [{ 'a.stl': binaryStl(BOX).subarray(0, 300) }, /cut short/],
  [{ 'a.stl': textStl(BOX).slice(0, 500) }, /cut short/],
  [{ 'a.stl': binaryStl([Number.NaN, ...BOX.slice(1)]) }, /not a number/],
  [{ ...TEXTURED, 'my look.mtl': 'newmtl flag\nmap_Kd gone.png' }, /texture "gone.png", which is missing/],
  [{ ...TEXTURED, 'my look.mtl': 'newmtl flag\nmap_Kd http://textures.invalid/a.png' }, /fetch nothing/],
  [{ ...TEXTURED, 'a flag.png': 'words' }, /not a JPEG, PNG or WebP/],
])('bad file %# is refused with its cause', async (files, message) => {
  await expect(load(files)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});

test('garbage gives a sound mesh or an InputError', async () => {
  const samples = [
    ['a.obj', SQUARE],
    ['a.stl', textStl(BOX.slice(0, 18))],
    ['a.stl', binaryStl(BOX.slice(0, 18))],
  ];
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...samples), edits, async ([name, content], changes) => {
      const bytes = Buffer.from(content);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      const result = await load({ [name]: bytes }).catch((error) => error);
      if (result instanceof Error) return result instanceof InputError;
      const [{ positions, normals }] = result.model.surfaces;
      return [...positions, ...normals].every((value) => Math.abs(value) <= 1.001);
    }),
  );
});
