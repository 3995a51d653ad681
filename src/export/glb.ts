import { type Accessor, Document, type GLTF, type Mesh, type Node, NodeIO } from '@gltf-transform/core';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { FIGURE_BONES, placeFigure } from '../scene/cast/figure/bones.js';
import { createPlacedBones } from '../scene/cast/skinning.js';
import { frameSeconds } from '../video/timing.js';
import { addAccessor, addFigure } from './glb-figure.js';
import { convertFrames, type Motion } from './motion.js';

interface Sampled {
  /** The hips' position in each frame. */
  places: Float32Array<ArrayBuffer>;
  /** For each bone, its rotation relative to its parent in each frame. */
  turns: Float32Array<ArrayBuffer>[];
}

/** The lead's bones have VRM's own names; a backing dancer's are prefixed, because engines look bones up by name. */
function addDancer(document: Document, dancer: number, mesh: Mesh): Node[] {
  const prefix = dancer === 0 ? '' : `dancer${dancer}_`;
  const places = FIGURE_BONES.map(({ position }) => new Vector3(...position));
  const bones = FIGURE_BONES.map(({ name }) => document.createNode(prefix + name));
  const armature = document.createNode(`dancer${dancer}`);
  const unbind = places.flatMap(({ x, y, z }) => new Matrix4().setPosition(-x, -y, -z).elements);
  const skin = document.createSkin(`dancer${dancer}`).setSkeleton(bones[0]);
  skin.setInverseBindMatrices(addAccessor(document, 'MAT4', new Float32Array(unbind)));
  FIGURE_BONES.forEach(({ parent }, bone) => {
    const offset = parent < 0 ? places[bone] : places[bone].clone().sub(places[parent]);
    (bones[parent] ?? armature).addChild(bones[bone].setTranslation(offset.toArray()));
    skin.addJoint(bones[bone]);
  });
  const body = document.createNode(`dancer${dancer}_body`).setMesh(mesh).setSkin(skin);
  document.getRoot().listScenes()[0].addChild(armature).addChild(body);
  return bones;
}

async function sampleDancer(motion: Motion, dancer: number): Promise<Sampled> {
  const places = new Float32Array(3 * motion.frameCount);
  const turns = FIGURE_BONES.map(() => new Float32Array(4 * motion.frameCount));
  const placed = createPlacedBones(FIGURE_BONES);
  const [local, before, upright] = [new Quaternion(), new Quaternion(), new Quaternion()];
  const batches = convertFrames(motion, dancer, (pose, frame) => {
    placeFigure(pose, placed);
    placed.positions[0].toArray(places, 3 * frame);
    FIGURE_BONES.forEach(({ parent }, bone) => {
      local.copy(placed.rotations[parent] ?? upright).invert();
      const { x, y, z, w } = local.multiply(placed.rotations[bone]).normalize();
      // Players that blend linearly take the long way round between quaternions of opposite sign.
      if (frame > 0 && local.dot(before.fromArray(turns[bone], 4 * frame - 4)) < 0) local.set(-x, -y, -z, -w);
      local.toArray(turns[bone], 4 * frame);
    });
  });
  for await (const _ of batches);
  return { places, turns };
}

/** Every dancer as the built-in character, skinned, and moved by one animation. */
export async function motionGlb(motion: Motion): Promise<Uint8Array> {
  const document = new Document();
  document.getRoot().getAsset().generator = 'swagmusic';
  document.createBuffer();
  document.getRoot().setDefaultScene(document.createScene('dance'));
  const seconds = Float32Array.from({ length: motion.frameCount }, (_, frame) => frameSeconds(frame, motion.rate));
  const times = addAccessor(document, 'SCALAR', seconds);
  const animation = document.createAnimation('dance');
  const animate = (node: Node, path: GLTF.AnimationChannelTargetPath, values: Accessor): void => {
    const sampler = document.createAnimationSampler().setInput(times).setOutput(values).setInterpolation('LINEAR');
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
    animation.addSampler(sampler).addChannel(channel);
  };
  for (let dancer = 0; dancer < motion.dance.dancerCount; dancer++) {
    // The backing dancers are dressed alike, and share a mesh.
    const mesh = dancer > 1 ? document.getRoot().listMeshes()[1] : addFigure(document, motion.preset, dancer);
    const bones = addDancer(document, dancer, mesh);
    const { places, turns } = await sampleDancer(motion, dancer);
    animate(bones[0], 'translation', addAccessor(document, 'VEC3', places));
    for (const [bone, turn] of turns.entries()) animate(bones[bone], 'rotation', addAccessor(document, 'VEC4', turn));
  }
  return new NodeIO().writeBinary(document);
}
