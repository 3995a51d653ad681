import { NodeIO } from '@gltf-transform/core';
import fc from 'fast-check';
import { Euler, Matrix4, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { bodyOf } from '../../src/assets/characters/body.js';
import { bonesByName } from '../../src/assets/characters/bones-by-name.js';
import { readGltfRig } from '../../src/assets/characters/gltf-rig.js';
import { JOINT } from '../../src/dance/skeleton.js';
import { BONE_ROLES } from '../../src/show/settings/cast.js';
import { jointsOf, load, loadRig, NAMINGS, rigOf, saved, savedGlb } from './rigs.js';

/** Every bone is where the figure was built with it, upright and facing +z, on one scale. */
function expectBones(model, shape = {}) {
  const joints = jointsOf(shape).filter(({ role, mover }) => BONE_ROLES.includes(role) && !mover);
  const placeOf = (role) => new Vector3(...model.bones[BONE_ROLES.indexOf(role)].position);
  const scale = placeOf('leftUpperLeg').x / 0.1;
  for (const { role, at } of joints) {
    expect(placeOf(role).divideScalar(scale).distanceTo(at), role).toBeLessThan(0.01);
    expect(model.bones[BONE_ROLES.indexOf(role)].absent, role).toBe(false);
  }
}

test.each(Object.keys(NAMINGS).filter((naming) => naming !== 'nameless'))('knows the names of %s', async (naming) => {
  const { nodes } = bodyOf(await readGltfRig(await savedGlb(rigOf({ naming }).document), { onInput() {} }));
  const found = bonesByName(nodes);
  for (const [index, { role }] of jointsOf().entries()) {
    if (role !== 'spine' && role !== 'chest') expect(nodes[found[role]]?.name).toBe(NAMINGS[naming](role, index));
  }
  expectBones(await loadRig({ naming }));
});

test('finds a body whatever its names, axes, units, rest pose and proportions', async () => {
  const quarter = fc.integer({ min: 0, max: 3 }).map((turns) => (turns * Math.PI) / 2);
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const figures = fc.record({
    naming: fc.constantFrom('mixamo', 'nameless', 'nameless'),
    legs: between(0.55, 1.1),
    arms: between(0.42, 0.7),
    armDrop: between(0, 1.1),
    fingers: fc.boolean(),
    rigid: fc.boolean(),
    without: fc
      .subarray(['neck', 'leftToes', 'leftShoulder'])
      .map((roles) => [...new Set(roles.flatMap((role) => [role, role.replace('left', 'right')]))]),
  });
  const check = async (figure, turns, unit) => {
    const space = new Matrix4()
      .makeRotationFromEuler(new Euler(...turns))
      .scale(new Vector3(unit, unit, unit))
      .setPosition(3 * unit, -unit, 0);
    expectBones(await loadRig({ ...figure, space }), figure);
  };
  await fc.assert(
    fc.asyncProperty(figures, fc.tuple(quarter, quarter, quarter), fc.constantFrom(0.01, 1, 100), check),
    { numRuns: 25 },
  );
});

test('needs no hierarchy where the names are known', async () => {
  expectBones(await loadRig({ naming: 'rigify', flat: true }));
});

test('a mesh called Head is not the head', async () => {
  const { document, scene, nodes } = rigOf();
  scene.listChildren().at(-1).setName('Head');
  nodes.head.setName('Skull');
  expectBones(await load(await savedGlb(document)));
});

test('a file saved in mid-animation goes back to the pose it was skinned in', async () => {
  expectBones(await loadRig({ bend: 0.4 }));
});

test('tells thumb, index and the other fingers apart by shape', async () => {
  const { bones } = await loadRig({ naming: 'nameless', fingers: true, armDrop: 0.7 });
  const left = (kind) =>
    bones.filter(({ finger }) => finger?.side === 0 && finger.kind === kind).map(({ position }) => position[2]);
  expect(['thumb', 'index', 'others'].map((kind) => left(kind).length)).toEqual([2, 3, 6]);
  expect(Math.min(...left('thumb'))).toBeGreaterThan(Math.max(...left('index')));
  expect(Math.min(...left('index'))).toBeGreaterThan(Math.max(...left('others')));
});

test.each(['VRM', 'VRMC_vrm'])("believes the map in a file's %s extension over its names", async (extension) => {
  const { document, nodes } = rigOf({ space: new Matrix4().makeRotationY(extension === 'VRM' ? Math.PI : 0) });
  for (const node of Object.values(nodes))
    node.setName(node.getName().replace(/Left|Right/, (side) => (side === 'Left' ? 'Right' : 'Left')));
  const { json, resources } = await new NodeIO().writeJSON(document);
  const entries = Object.entries(nodes).map(([bone, node]) => [
    bone,
    { bone, node: document.getRoot().listNodes().indexOf(node) },
  ]);
  json.extensions = {
    [extension]: {
      humanoid: { humanBones: extension === 'VRM' ? entries.map(([, bone]) => bone) : Object.fromEntries(entries) },
    },
  };
  json.buffers[0].uri = `data:application/octet-stream;base64,${Buffer.from(Object.values(resources)[0]).toString('base64')}`;
  expectBones(await load(saved(JSON.stringify(json), 'figure.vrm')));
});

test('a preset overrides the map and the height', async () => {
  const [plain, chosen] = [await loadRig(), await loadRig({}, { bones: { head: 'mixamorig:Neck' }, height: 0.86 })];
  expect(chosen.bones[JOINT.head].position[1]).toBeCloseTo(0.7);
  expect(plain.bones[JOINT.head].position[1]).toBeCloseTo((1.48 * 1.84) / 1.72);
  await expect(loadRig({}, { bones: { head: 'Skull' } })).rejects.toThrow(/no bone called "Skull".*bones\.head/);
});
