// Builds rigged figures of boxes, in the many ways that people save them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { PNG } from 'pngjs';
import { BoxGeometry, Matrix4, Quaternion, Vector3 } from 'three';
import { loadCharacters } from '../../src/assets/characters.js';
import { castSettings } from '../../src/show/settings/cast.js';
import { scratchFolder } from '../support/scratch.js';

const TRUNK = ['hips', 'spine', 'chest', 'neck', 'head'];
const LIMBS = ['Shoulder', 'UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot', 'Toes'];

const scheme = (trunk, limbs, spell) => (role, index) => {
  const [, side, limb] = /^(left|right)?(.*)$/.exec(role);
  const word = side ? limbs.split(' ')[LIMBS.indexOf(limb)] : trunk.split(' ')[TRUNK.indexOf(limb)];
  return spell(word ?? limb, side ? side[0].toUpperCase() + side.slice(1) : '', index);
};
const MIXAMO = ['Hips Spine Spine1 Neck Head', 'Shoulder Arm ForeArm Hand UpLeg Leg Foot ToeBase'];

// biome-ignore format: a table
export const NAMINGS = {
  mixamo: scheme(...MIXAMO, (word, side) => `mixamorig:${side}${word}`),
  sketchfab: scheme(...MIXAMO, (word, side, index) => `mixamorig_${side}${word}_0${index}`),
  prefixed: scheme(...MIXAMO, (word, side) => `Character1_${side}${word}`),
  unreal: scheme('pelvis spine_01 spine_02 neck_01 head', 'clavicle upperarm lowerarm hand thigh calf foot ball', (word, side) => word + (side && `_${side[0].toLowerCase()}`)),
  rigify: scheme('spine spine.001 spine.002 spine.004 spine.006', 'shoulder upper_arm forearm hand thigh shin foot toe', (word, side) => `DEF-${word}${side && `.${side[0]}`}`),
  vroid: scheme('Hips Spine Chest Neck Head', 'Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot ToeBase', (word, side) => `J_Bip_${side[0] ?? 'C'}_${word}`),
  biped: scheme('Pelvis Spine Spine1 Neck Head', 'Clavicle UpperArm Forearm Hand Thigh Calf Foot Toe0', (word, side) => `Bip001 ${side && `${side[0]} `}${word}`),
  byJoint: scheme('pelvis spine1 spine2 neck head', 'collar shoulder elbow wrist hip knee ankle foot', (word, side) => (side && `${side.toLowerCase()}_`) + word),
  nameless: (_, index) => `Bone.${(index * 37) % 101}`,
};

/** Joints, parents first, of an upright figure that faces +z. Each moves a box that runs from it to `end`. */
export function jointsOf({ legs = 0.8, arms = 0.54, armDrop = 0, without = [], fingers = false } = {}) {
  const joints = [];
  const add = (role, parent, at, end, thickness) => joints.push({ role, parent, at, end, thickness });
  const hips = legs + 0.08;
  const heights = [0, 0.12, 0.28, 0.52, 0.6, 0.84].map((up) => new Vector3(0, hips + up, 0));
  for (const [at, role] of TRUNK.entries())
    add(role, TRUNK[at - 1], heights[at], heights[at + 1], role === 'neck' ? 0.08 : 0.22);
  for (const [side, sign] of [
    ['left', 1],
    ['right', -1],
  ]) {
    const out = new Vector3(sign * Math.cos(armDrop), -Math.sin(armDrop), 0);
    const arm = (along, z = 0) => new Vector3(sign * 0.18, hips + 0.46, z).addScaledVector(out, along);
    const leg = (y, z = 0) => new Vector3(sign * 0.1, y, z);
    const armPoints = [
      new Vector3(sign * 0.04, hips + 0.46, 0),
      arm(0),
      arm(arms * 0.52),
      arm(arms),
      arm(arms + (fingers ? 0.09 : 0.18)),
    ];
    const legPoints = [leg(hips), leg(0.08 + legs / 2), leg(0.08), leg(0.03, 0.14), leg(0.03, 0.21)];
    for (const [at, limb] of LIMBS.entries()) {
      const [points, step, root] = at < 4 ? [armPoints, at, 'chest'] : [legPoints, at - 4, 'hips'];
      add(
        side + limb,
        step ? side + LIMBS[at - 1] : root,
        points[step],
        points[step + 1],
        at === 4 || at === 5 ? 0.11 : 0.06,
      );
    }
    const digits = { A: [0.09, -0.03, 0], B: [0.02, 0.04, 0.03], C: [0.09, 0.03, 0], D: [0.09, 0, 0] };
    for (const [name, [along, z, spread]] of fingers ? Object.entries(digits) : []) {
      const point = (step) => arm(arms + along + step * 0.03, z + step * spread);
      for (const step of [0, 1, 2])
        add(
          `${side}${name}${step}`,
          step ? `${side}${name}${step - 1}` : `${side}Hand`,
          point(step),
          point(step + 1),
          0.015,
        );
    }
  }
  for (const role of without) {
    const { parent } = joints.find((joint) => joint.role === role);
    for (const joint of joints)
      Object.assign(joint, joint.parent === role && { parent }, joint.role === role && { mover: parent });
  }
  return joints;
}

export function boxOf({ at, end, thickness }, segments = 1) {
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), end.clone().sub(at).normalize());
  const box = new BoxGeometry(thickness, at.distanceTo(end), thickness, segments, segments, segments);
  return box.applyQuaternion(turn).translate(...at.clone().lerp(end, 0.5));
}

/** A PNG whose top half has one colour and whose bottom half another. */
export function pictureOf(top, bottom = top) {
  const png = new PNG({ width: 8, height: 8 });
  for (let pixel = 0; pixel < 64; pixel++) png.data.set(pixel < 32 ? top : bottom, pixel * 4);
  return PNG.sync.write(png);
}

/** `space` is how the file's axes and units differ; `bend` turns nodes after skinning; `rigid` hangs a mesh on each bone. */
export function rigOf({
  naming = 'mixamo',
  space = new Matrix4(),
  rigid = false,
  flat = false,
  bend = 0,
  segments = 1,
  ...shape
} = {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const material = document.createMaterial().setBaseColorFactor([1, 1, 1, 1]);
  const joints = jointsOf(shape);
  const bones = joints.filter(({ mover }) => !mover);
  const [nodes, worlds] = [{}, {}];
  bones.forEach(({ role, parent, at }, index) => {
    // Bones' own axes point any way.
    const turn = new Quaternion().setFromAxisAngle(new Vector3(1, index % 3, -1).normalize(), index * 1.3);
    worlds[role] = space.clone().multiply(new Matrix4().compose(at, turn, new Vector3(1, 1, 1)));
    const above = flat ? undefined : parent;
    const local = (worlds[above] ?? new Matrix4()).clone().invert().multiply(worlds[role]);
    nodes[role] = document
      .createNode(NAMINGS[naming](role, index))
      .setMatrix(local.multiply(new Matrix4().makeRotationX(bend)).toArray());
    (nodes[above] ?? scene).addChild(nodes[role]);
  });
  const skinned = document.createMesh();
  for (const joint of joints) {
    const role = joint.mover ?? joint.role;
    const box = boxOf(joint, segments).applyMatrix4(space);
    if (rigid) box.applyMatrix4(worlds[role].clone().invert());
    const { position, normal } = box.attributes;
    const each = (Type, values) => new Type(position.count * values.length).map((_, at) => values[at % values.length]);
    const primitive = document.createPrimitive().setMaterial(material).setIndices(accessor('SCALAR', box.index.array));
    primitive
      .setAttribute('POSITION', accessor('VEC3', position.array))
      .setAttribute('NORMAL', accessor('VEC3', normal.array));
    primitive.setAttribute(
      'TEXCOORD_0',
      accessor('VEC2', each(Float32Array, [0.5, /Leg|Foot|Toes/.test(role) ? 0.8 : 0.2])),
    );
    if (rigid) {
      nodes[role].addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
      continue;
    }
    primitive.setAttribute('JOINTS_0', accessor('VEC4', each(Uint8Array, [Object.keys(nodes).indexOf(role), 0, 0, 0])));
    skinned.addPrimitive(primitive.setAttribute('WEIGHTS_0', accessor('VEC4', each(Float32Array, [1, 0, 0, 0]))));
  }
  if (!rigid) {
    const inverses = Object.values(worlds).flatMap((world) => world.clone().invert().toArray());
    const skin = document.createSkin().setInverseBindMatrices(accessor('MAT4', new Float32Array(inverses)));
    for (const node of Object.values(nodes)) skin.addJoint(node);
    scene.addChild(document.createNode('Body').setMesh(skinned).setSkin(skin));
  }
  const paint = (picture) =>
    material.setBaseColorTexture(document.createTexture().setImage(picture).setMimeType('image/png'));
  return { document, scene, material, nodes, joints, paint };
}

export function saved(bytes, name = 'figure.glb') {
  const path = join(scratchFolder(), name);
  writeFileSync(path, bytes);
  return path;
}

export const savedGlb = async (document, io = new NodeIO()) => saved(await io.writeBinary(document));

/** The character in a file, with the side files and notes that loading it told of. */
export async function load(file, choice = {}) {
  const [inputs, notes] = [[], []];
  const cast = castSettings.parse({ characters: [{ file, ...choice }] });
  const [model] = await loadCharacters(cast, {
    onInput: (path) => inputs.push(path),
    onNote: (note) => notes.push(note),
  });
  return { ...model, inputs, notes };
}

export const loadRig = async (options, choice) => load(await savedGlb(rigOf(options).document), choice);
